routes:
- id: start_parking
  description: Start a parking session.
  keywords: [park, 开始停车]
  examples: [Start parking, Pay for parking, 开始停车, 我要停车]
  risk: write
  parameters:
    type: object
    required: [zone, length]
    properties:
      zone: {type: integer, description: Zone number}
      length: {type: string, format: duration, description: How long}
      plate: {type: string, pattern: '^[A-Z]{2}\d{4}$', description: Number plate}
- id: reserve_space
  description: 预订车位。
  keywords: [reserve, 订车位]
  examples: [Reserve a space, Hold a spot for me, 订车位, 帮我留个车位]
  risk: write
  parameters:
    type: object
    required: [date, arrive, leave]
    properties:
      date: {type: string, format: date, description: 日期}
      arrive: {type: string, format: time, description: 到达时间}
      leave: {type: string, format: time, description: 离开时间}
      charger: {type: boolean, description: Needs a charger 充电桩}
- id: charge_car
  description: Charge the car to a level.
  keywords: [charge, 充电]
  examples: [Charge my car, Start charging, 给车充电, 开始充电]
  risk: write
  parameters:
    type: object
    required: [target]
    properties:
      target: {type: integer, description: 'Battery level to stop at, in percent'}
      bay: {type: integer, description: Bay number}
- id: buy_permit
  description: 办理停车月卡。
  keywords: [permit, 月卡]
  examples: [Buy a permit, I need a season ticket, 办月卡, 买停车月卡]
  risk: write
  parameters:
    type: object
    required: [months]
    properties:
      months: {type: integer, description: 月数}
      kind:
        type: string
        enum: [resident, business, visitor]
        description: 类型
  synonyms:
    kind:
      resident: [住户]
      business: [商户]
      visitor: [访客]
- id: appeal_fine
  description: Appeal a fine.
  keywords: [appeal, 申诉]
  examples: [Appeal my fine, This ticket is unfair, 罚单申诉, 我要申诉]
  risk: write
  parameters:
    type: object
    required: [ticket]
    properties:
      ticket: {type: string, pattern: '^PCN\d{6}$', description: Ticket number}
      issued_on: {type: string, format: date, description: Day it was issued}
- id: change_plate
  description: 更换绑定的车牌。
  keywords: [change plate, 换车牌]
  examples: [Change my plate, I've got a new car, 换车牌, 改绑车牌]
  risk: dangerous
  parameters:
    type: object
    required: [old_plate, new_plate]
    properties:
      old_plate: {type: string, pattern: '^[A-Z]{2}\d{4}$', description: 原车牌}
      new_plate: {type: string, pattern: '^[A-Z]{2}\d{4}$', description: 新车牌}
- id: find_space
  description: Find car parks nearby.
  keywords: [find parking, 找车位]
  examples: [Find parking near me, Where can I park, 附近找车位, 哪里能停车]
  risk: read
  parameters:
    type: object
    required: []
    properties:
      radius: {type: integer, description: Distance in metres}
      max_price: {type: number, description: Most to pay an hour}
      covered: {type: boolean, description: Covered 室内}
- id: book_wash
  description: 预约洗车。
  keywords: [car wash, 洗车]
  examples: [Book a car wash, Wash my car, 预约洗车, 帮我洗车]
  risk: write
  parameters:
    type: object
    required: [level]
    properties:
      level:
        type: string
        enum: [basic, premium]
        description: 档次
      time: {type: string, format: time, description: 时间}
  synonyms:
    level:
      basic: [普洗]
      premium: [精洗]
- id: guest_passes
  description: Issue passes for guests.
  keywords: [guest passes, 访客券]
  examples: [Issue guest passes, I have visitors coming, 发访客券, 给客人几张券]
  risk: write
  parameters:
    type: object
    required: [count]
    properties:
      count: {type: integer, description: How many passes}
      hours: {type: integer, description: Hours that each lasts}
- id: rates
  description: 收费标准。
  keywords: [rates, 收费]
  examples: [What are the rates, 怎么收费]
  risk: read
- id: find_car
  description: Where the car is.
  keywords: [where is my car, 车在哪]
  examples: [Where did I leave my car, 我的车在哪]
  risk: read
- id: height_limit
  description: 限高。
  keywords: [height, 限高]
  examples: [What's the height limit, 限高多少]
  risk: read
- id: receipts
  description: Past receipts.
  keywords: [receipts, 发票]
  examples: [Show my receipts, 看看发票]
  risk: read
- id: open_barrier
  description: 远程抬杆。
  keywords: [barrier, 抬杆]
  examples: [Open the barrier, 帮我抬杆]
  risk: dangerous
- id: stop_parking
  description: End the session.
  keywords: [end session, 结束停车]
  examples: [End my session, 结束停车]
  risk: write
- id: help_desk
  description: 人工服务。
  keywords: [attendant, 人工]
  examples: [Get me an attendant, 找人工]
  risk: read
