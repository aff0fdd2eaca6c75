routes:
  - id: reset_password
    description: Reset the password of the employee's company account.
    keywords: [reset password, forgot password, 重置密码, 忘记密码]
    examples:
      - Reset my password
      - I forgot my login password
      - 帮我重置密码
      - 域账号密码忘了
    risk: write

  - id: unlock_account
    description: 解锁被锁定或停用的公司账号，密码不变。
    keywords: [unlock account, locked out, 解锁账号]
    examples:
      - Unlock my account
      - I'm locked out after too many attempts
      - 帮我解锁账号
      - 账号被锁了，请恢复
    risk: write

  - id: lock_account
    description: Lock a company account so nobody can sign in, for example when it is compromised or its owner has left.
    keywords: [lock account, disable account, 锁定账号, 停用账号]
    examples:
      - Lock my account, it's been hacked
      - Disable the account of an employee who left
      - 锁定这个账号
      - 员工离职了，停用他的账号
    risk: dangerous

  - id: account_status
    description: 查询账号是否正常、是否被锁，以及密码何时到期。
    keywords: [account status, password expiry, 账号状态, 密码到期]
    examples:
      - Is my account locked?
      - When does my password expire?
      - 查询账号状态
      - 我的密码还有几天到期
    risk: read

  - id: grant_access
    description: Give someone access to a shared folder or an internal system.
    keywords: [grant access, request access, 开通权限, 申请权限]
    examples:
      - Give me access to the finance folder
      - Grant our new hire access to the CRM
      - 申请共享盘权限
      - 给新同事开通ERP权限
    risk: write

  - id: revoke_access
    description: 收回某人对共享文件夹或内部系统的权限。
    keywords: [revoke access, remove access, 收回权限, 取消权限]
    examples:
      - Revoke the contractor's access to the wiki
      - Remove my access to the HR folder
      - 收回实习生的共享盘权限
      - 取消他的CRM权限
    risk: dangerous

  - id: list_access
    description: Show which folders and systems a person can access, or who can access one.
    keywords: [my permissions, who has access, 查权限, 权限列表]
    examples:
      - What do I have access to?
      - Who has access to the legal folder?
      - 查一下我有哪些权限
      - 谁能访问财务共享盘
    risk: read

  - id: install_software
    description: Install an approved application on a work computer.
    keywords: [install, 安装软件, 装软件]
    examples:
      - Install Visio on my laptop
      - I need Photoshop installed
      - 帮我安装Office
      - 我要装个软件
    risk: write

  - id: uninstall_software
    description: 从办公电脑上卸载软件。
    keywords: [uninstall, remove software, 卸载]
    examples:
      - Uninstall Zoom
      - Remove this program from my computer
      - 帮我卸载软件
      - 把电脑上的Visio删掉
    risk: write

  - id: wipe_device
    description: Remotely erase a company laptop or phone. Cannot be undone.
    keywords: [remote wipe, erase device, 远程擦除, 抹掉数据]
    examples:
      - Wipe my work phone
      - My laptop was stolen, erase it remotely
      - 远程擦除我的笔记本
      - 工作手机丢了，清空里面的数据
    risk: dangerous

  - id: list_devices
    description: 查询员工名下登记的设备及其型号、资产编号和保修期。
    keywords: [my devices, asset tag, warranty, 名下设备, 资产编号]
    examples:
      - Which devices are assigned to me?
      - Is my laptop still under warranty?
      - 查一下我名下的设备
      - 我电脑的资产编号是多少
    risk: read

  - id: request_repair
    description: Open a repair ticket for broken hardware such as a laptop, monitor or printer.
    keywords: [repair, broken, 报修, 维修]
    examples:
      - My laptop screen is broken
      - Open a repair ticket for the printer
      - 我要报修电脑
      - 显示器坏了，找人来修一下
    risk: write

  - id: ticket_status
    description: 查询已提交工单的处理进度。
    keywords: [ticket status, my tickets, 工单进度, 查工单]
    examples:
      - What's the status of my ticket?
      - Show my open tickets
      - 查一下工单进度
      - 我的工单处理了吗
    risk: read

  - id: service_status
    description: Tell whether a company service such as email, VPN or the intranet is down or under maintenance.
    keywords: [outage, is down, maintenance, 系统故障, 系统维护]
    examples:
      - Is email down?
      - Are there any outages right now?
      - OA系统是不是挂了
      - 今晚有系统维护吗
    risk: read

  - id: vpn_guide
    description: 说明如何配置和连接公司VPN。
    keywords: [vpn setup, vpn guide, VPN配置, VPN教程]
    examples:
      - How do I connect to the VPN?
      - Show me the VPN setup guide
      - VPN怎么配置
      - 在家怎么连公司内网
    risk: read

  - id: mailbox_usage
    description: Show how much of the employee's mailbox quota is used.
    keywords: [mailbox size, mail quota, 邮箱容量, 邮箱空间]
    examples:
      - How full is my mailbox?
      - Check my email quota
      - 查一下邮箱容量
      - 我的邮箱还剩多少空间
    risk: read
