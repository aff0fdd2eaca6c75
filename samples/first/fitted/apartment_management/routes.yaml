routes:
  - id: request_repair
    description: 报修房间或公共区域的设施。
    keywords: [repair, maintenance, 报修]
    examples: ["I need a repair", "My kitchen tap is leaking", "我要报修", "空调坏了，派人来修"]
    risk: write
  - id: cancel_repair
    description: Cancel a repair request.
    keywords: [cancel repair, 取消报修]
    examples: ["Cancel my repair request", "I no longer need the plumber", "取消报修", "撤销维修单"]
    risk: write
  - id: repair_status
    description: Tell how a repair request is progressing.
    keywords: [repair status, 维修进度]
    examples: ["What's the status of my repair?", "When is the technician coming?", "查维修进度", "师傅什么时候来"]
    risk: read
  - id: rent_due
    description: 查询应交的房租和物业费。
    keywords: [amount due, statement, 账单, 欠费]
    examples: ["How much rent do I owe?", "Show my statement", "查看本月账单", "我有没有欠费"]
    risk: read
  - id: pay_rent
    description: Pay rent and building charges.
    keywords: [pay rent, 交房租, 缴费]
    examples: ["Pay my rent", "I want to pay this month's charges", "我要交房租", "缴物业费"]
    risk: dangerous
  - id: lease_details
    description: Show the dates, deposit and terms of the lease.
    keywords: [lease details, contract, 租约, 合同]
    examples: ["When does my lease end?", "Show my rental contract", "我的租约什么时候到期", "查看租房合同"]
    risk: read
  - id: renew_lease
    description: 办理续租。
    keywords: [renew, 续租, 续约]
    examples: ["Renew my lease", "Extend my tenancy for a year", "我要续租", "合同再续一年"]
    risk: write
  - id: end_lease
    description: Give notice to move out.
    keywords: [move out, terminate lease, 退租]
    examples: ["I'm giving notice to move out", "Terminate my lease", "我要退租", "下个月解除合同"]
    risk: dangerous
  - id: book_amenity
    description: 预订活动室、球场、烧烤区等公共设施。
    keywords: [book, reserve, 预订场地]
    examples: ["Book the party room", "Reserve the tennis court for Saturday", "预订活动室", "约周六的网球场"]
    risk: write
  - id: cancel_amenity
    description: Cancel a booking of a shared facility.
    keywords: [cancel booking, 取消预订]
    examples: ["Cancel my party room booking", "Cancel the court reservation", "取消活动室预订", "把订的球场退了"]
    risk: write
  - id: grant_access
    description: Give a visitor a pass to enter the building.
    keywords: [guest pass, visitor, 访客通行]
    examples: ["Create a guest pass", "Let my visitor in tomorrow", "开一个访客通行码", "给我朋友开门禁权限"]
    risk: write
  - id: revoke_access
    description: 取消访客的通行权限。
    keywords: [revoke pass, 取消访客, 收回门禁]
    examples: ["Revoke the guest pass", "Remove my cleaner's access", "取消访客通行码", "收回保洁的门禁权限"]
    risk: write
  - id: check_parcels
    description: 查询前台代收的快递。
    keywords: [parcel, package, 快递]
    examples: ["Do I have any packages?", "Has my parcel arrived?", "有我的快递吗", "包裹到前台了没"]
    risk: read
  - id: noise_complaint
    description: File a complaint about noise.
    keywords: [noise, 噪音, 扰民]
    examples: ["I want to report noise", "My neighbours are too loud", "投诉噪音", "楼上太吵了"]
    risk: write
  - id: building_notices
    description: 查看停水、停电、电梯检修等公告。
    keywords: [notices, announcements, 公告, 停水]
    examples: ["Any building announcements?", "Is a water shutoff planned?", "看看最新公告", "明天停水吗"]
    risk: read
  - id: office_hours
    description: Opening hours and contact details of the management office.
    keywords: [office hours, contact, 物业电话]
    examples: ["When is the office open?", "How do I contact management?", "物业电话是多少", "物业几点上班"]
    risk: read
