routes:
  - id: list_devices
    description: Show the devices on the network and which of them are blocked.
    keywords: [connected devices, device list, 设备列表, 在线设备]
    examples:
      - Show connected devices
      - Who is on my Wi-Fi?
      - 查看设备列表
      - 现在有哪些设备连着网
    risk: read

  - id: block_device
    description: 把某台设备加入黑名单，禁止它上网。
    keywords: [block, blacklist, 拉黑, 禁止上网]
    examples:
      - Block this device
      - Kick the unknown phone off my network
      - 把这台设备拉黑
      - 禁止那台平板上网
    risk: write

  - id: unblock_device
    description: Let a blocked device use the network again.
    keywords: [unblock, allow device, 解除拉黑, 移出黑名单]
    examples:
      - Unblock my son's tablet
      - Allow the laptop back on the network
      - 把这台手机移出黑名单
      - 恢复电视的上网权限
    risk: write

  - id: show_wifi_password
    description: 查看当前主Wi-Fi的名称和密码。
    keywords: [show password, forgot password, 查看密码, 密码是多少]
    examples:
      - What's the Wi-Fi password?
      - Show my network name and password
      - WiFi密码是多少
      - 查看无线密码
    risk: read

  - id: change_wifi_password
    description: Set a new password for the main Wi-Fi network.
    keywords: [change password, new password, 改密码, 修改密码]
    examples:
      - Change the Wi-Fi password
      - I want to set a new wireless password
      - 修改WiFi密码
      - 帮我换个无线密码
    risk: write

  - id: enable_guest_wifi
    description: Turn on the separate Wi-Fi network for guests.
    keywords: [enable guest, turn on guest, 开启访客网络]
    examples:
      - Turn on the guest network
      - Set up Wi-Fi for my visitors
      - 开启访客网络
      - 给客人开个WiFi
    risk: write

  - id: disable_guest_wifi
    description: 关闭访客网络。
    keywords: [disable guest, turn off guest, 关闭访客网络]
    examples:
      - Turn off the guest network
      - Please disable guest Wi-Fi
      - 关闭访客网络
      - 客人走了，把访客WiFi关掉
    risk: write

  - id: guest_wifi_status
    description: Tell whether the guest network is on or off.
    keywords: [guest status, 访客网络状态]
    examples:
      - Is the guest network on?
      - Check the guest Wi-Fi status
      - 访客网络开着吗
      - 查一下访客WiFi的状态
    risk: read

  - id: reboot_router
    description: 重启路由器，所有设置保持不变。
    keywords: [reboot, restart, 重启]
    examples:
      - Reboot the router
      - Please restart my Wi-Fi box
      - 重启路由器
      - 网有点卡，帮我重启一下
    risk: write

  - id: factory_reset
    description: Erase every setting and return the router to factory defaults.
    keywords: [factory reset, erase settings, 恢复出厂, 清空设置]
    examples:
      - Factory reset the router
      - Erase all settings and start over
      - 恢复出厂设置
      - 把路由器的设置全部清空
    risk: dangerous

  - id: firmware_version
    description: 查看当前固件版本，以及有没有新版本。
    keywords: [firmware version, 固件版本, 检查更新]
    examples:
      - What firmware version do I have?
      - Is there a newer firmware available?
      - 查看固件版本
      - 固件是最新的吗
    risk: read

  - id: update_firmware
    description: Download and install the latest firmware.
    keywords: [update firmware, install update, 升级固件]
    examples:
      - Update the firmware
      - Install the latest router update
      - 升级固件
      - 把路由器更新到最新版本
    risk: write

  - id: speed_test
    description: Measure the download and upload speed of the line.
    keywords: [speed test, how fast, 测速, 网速]
    examples:
      - Run a speed test
      - How fast is my internet?
      - 测一下网速
      - 现在下载速度有多少
    risk: read

  - id: internet_status
    description: 查看路由器是否连上了外网，以及公网IP和在线时长。
    keywords: [connection status, internet down, 联网状态, 断网]
    examples:
      - Is the internet down?
      - Show my connection status
      - 查看联网状态
      - 家里是不是断网了
    risk: read

  - id: traffic_usage
    description: Show how much data the household and each device have used.
    keywords: [data usage, traffic, 流量统计, 用了多少流量]
    examples:
      - Show this month's data usage
      - Which device uses the most data?
      - 看一下流量统计
      - 这周家里用了多少流量
    risk: read

  - id: set_wifi_schedule
    description: 设置Wi-Fi每天定时关闭和开启的时间。
    keywords: [schedule, wifi timer, 定时开关, 定时关闭]
    examples:
      - Set a Wi-Fi schedule
      - Turn the Wi-Fi off every night at 11
      - 设置WiFi定时开关
      - 每天晚上十二点自动关WiFi
    risk: write
