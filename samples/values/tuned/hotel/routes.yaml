routes:
- id: book_room
  description: Reserve a room for a stay.
  keywords: [book a room, 订房]
  examples: [Book a room for two, I need a room next week, 我要订一间房, 帮我订个房间]
  risk: write
  parameters:
    type: object
    required: [check_in, check_out]
    properties:
      check_in: {type: string, format: date, description: Day of arrival}
      check_out: {type: string, format: date, description: Day of departure}
      guests: {type: integer, description: Number of guests}
      room_type:
        type: string
        enum: [single, double, suite]
        description: Kind of room
  synonyms:
    room_type:
      single: [单人间]
      double: [大床房]
      suite: [套房]
- id: cancel_booking
  description: 取消一笔订单。
  keywords: [cancel booking, 取消订单]
  examples: [Cancel my reservation, Call off my booking, 取消我的预订, 房间不要了]
  risk: dangerous
  parameters:
    type: object
    required: [reference]
    properties:
      reference: {type: string, pattern: '^HB\d{6}$', description: Booking reference}
- id: wake_up_call
  description: Set a wake-up call.
  keywords: [wake-up call, 叫醒]
  examples: [Wake me up at 7, I want a morning call, 明早叫醒我, 设置叫早服务]
  risk: write
  parameters:
    type: object
    required: [time]
    properties:
      time: {type: string, format: time, description: When to ring}
      date: {type: string, format: date, description: Which day}
- id: move_room
  description: 把客人换到另一个房间。
  keywords: [change room, 换房]
  examples: [Move me to another room, Can I swap rooms, 我想换个房间, 帮我换房]
  risk: write
  parameters:
    type: object
    required: [from_room, to_room]
    properties:
      from_room: {type: integer, description: Current room number}
      to_room: {type: integer, description: New room number}
- id: send_supplies
  description: Bring supplies to a room.
  keywords: [towels, 送毛巾]
  examples: [Bring more towels, I need an extra pillow, 送两瓶水到房间, 再送条毛巾来]
  risk: write
  parameters:
    type: object
    required: [item, quantity]
    properties:
      item:
        type: string
        enum: [towel, pillow, water]
        description: What to bring
      quantity: {type: integer, description: How many}
      room: {type: integer, description: Room number}
  synonyms:
    item:
      towel: [毛巾]
      pillow: [枕头]
      water: [矿泉水, 水]
- id: book_meeting_room
  description: 预订会议室。
  keywords: [meeting room, 会议室]
  examples: [Reserve the meeting room, I need a conference room, 订个会议室, 会议室帮我留一下]
  risk: write
  parameters:
    type: object
    required: [date, start_time, end_time]
    properties:
      date: {type: string, format: date, description: Day of the meeting}
      start_time: {type: string, format: time, description: Start}
      end_time: {type: string, format: time, description: End}
- id: email_invoice
  description: Email the invoice.
  keywords: [invoice, 发票]
  examples: [Email my invoice, Send me the receipt, 发票发我邮箱, 我要开发票]
  risk: read
  parameters:
    type: object
    required: [email]
    properties:
      email: {type: string, format: email, description: Where to send it}
- id: late_checkout
  description: 延迟退房。
  keywords: [late checkout, 延迟退房]
  examples: [Can I check out later, Extend my checkout, 我想晚点退房, 退房推迟一下]
  risk: write
  parameters:
    type: object
    required: [extra]
    properties:
      extra: {type: string, format: duration, description: How much later}
- id: find_rooms
  description: Search rooms by nightly price.
  keywords: [room rates, 房价]
  examples: [Any cheap rooms, What rooms are in my budget, 有什么价位的房间, 查一下房价]
  risk: read
  parameters:
    type: object
    required: []
    properties:
      min_price: {type: number, description: Lowest price}
      max_price: {type: number, description: Highest price}
      breakfast: {type: boolean, description: Whether breakfast is included 含早餐}
- id: wifi_help
  description: Give the wifi password.
  keywords: [wifi, 无线网]
  examples: [What's the wifi password, 无线网密码是多少]
  risk: read
- id: breakfast_hours
  description: 早餐时间和地点。
  keywords: [breakfast hours, 早餐时间]
  examples: [When is breakfast, 早餐几点开始]
  risk: read
- id: clean_room
  description: Ask for housekeeping.
  keywords: [housekeeping, 打扫]
  examples: [Please clean my room, 来打扫一下房间]
  risk: write
- id: pool_info
  description: Pool and gym hours.
  keywords: [pool, 泳池]
  examples: [Is the pool open, 泳池几点关门]
  risk: read
- id: show_points
  description: 查询会员积分。
  keywords: [points, 积分]
  examples: [How many points do I have, 查一下我的积分]
  risk: read
- id: parking_info
  description: Where to park.
  keywords: [parking, 停车]
  examples: [Is there parking, 车停哪里]
  risk: read
- id: lost_property
  description: 失物招领。
  keywords: [lost and found, 失物]
  examples: [I left something behind, 我有东西落在酒店了]
  risk: read
