routes:
- id: schedule_pickup
  description: Have a courier collect a parcel.
  keywords: [pickup, 上门取件]
  examples: [Schedule a pickup, Come and collect my parcel, 预约上门取件, 叫快递员来取件]
  risk: write
  parameters:
    type: object
    required: [date, earliest]
    properties:
      date: {type: string, format: date, description: Day of collection}
      earliest: {type: string, format: time, description: Start of the window}
      latest: {type: string, format: time, description: End of the window}
- id: get_quote
  description: 查询运费。
  keywords: [quote, 运费]
  examples: [How much to ship this, Get a shipping quote, 运费多少, 寄过去多少钱]
  risk: read
  parameters:
    type: object
    required: [origin, destination]
    properties:
      origin:
        type: string
        enum: [London, Leeds, Bristol, 广州, 成都, 武汉]
        description: City it leaves from
      destination:
        type: string
        enum: [London, Leeds, Bristol, 广州, 成都, 武汉]
        description: City it goes to
      weight: {type: number, description: Weight in kg}
- id: track_parcel
  description: Track a parcel.
  keywords: [track, 查快递]
  examples: [Where is my parcel, Track my package, 查快递, 我的包裹到哪了]
  risk: read
  parameters:
    type: object
    required: [tracking_number]
    properties:
      tracking_number: {type: string, pattern: '^SF\d{8}$', description: Tracking number}
- id: insure_parcel
  description: 给包裹保价。
  keywords: [insure, 保价]
  examples: [Insure my parcel, Add cover to the shipment, 我要保价, 给包裹上个保险]
  risk: write
  parameters:
    type: object
    required: [value]
    properties:
      value: {type: number, description: Declared value}
      fragile: {type: boolean, description: Fragile contents 易碎}
- id: hold_parcel
  description: Hold a parcel at the depot.
  keywords: [hold, 暂存]
  examples: [Hold my parcel, Keep it at the depot, 包裹先暂存, 先放网点]
  risk: write
  parameters:
    type: object
    required: [period]
    properties:
      period: {type: string, format: duration, description: How long to hold it}
- id: order_boxes
  description: 订购纸箱。
  keywords: [boxes, 纸箱]
  examples: [Order boxes, I need packing boxes, 买纸箱, 要几个纸箱]
  risk: write
  parameters:
    type: object
    required: [count, size]
    properties:
      count: {type: integer, description: Number of boxes}
      size:
        type: string
        enum: [small, medium, large]
        description: Size of box
  synonyms:
    size:
      small: [小号]
      medium: [中号]
      large: [大号]
- id: change_phone
  description: Change the recipient's phone number.
  keywords: [change phone, 改电话]
  examples: [Change the contact number, Update the recipient's phone, 改收件人电话, 换个联系电话]
  risk: write
  parameters:
    type: object
    required: [phone]
    properties:
      phone: {type: string, pattern: '^\d{10,11}$', description: New phone number}
- id: claim_damage
  description: 申请破损理赔。
  keywords: [claim, 理赔]
  examples: [File a damage claim, My parcel arrived broken, 我要理赔, 包裹坏了要赔偿]
  risk: dangerous
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Amount claimed}
      delivered_on: {type: string, format: date, description: Day it was delivered}
- id: redeliver
  description: Deliver again on another day.
  keywords: [redeliver, 重新派送]
  examples: [Redeliver my parcel, I missed the delivery, 重新派送, 改天再送]
  risk: write
  parameters:
    type: object
    required: [date]
    properties:
      date: {type: string, format: date, description: Day of the new delivery}
- id: banned_items
  description: 禁寄物品。
  keywords: [prohibited, 禁寄]
  examples: [What can't I send, 哪些东西不能寄]
  risk: read
- id: nearest_depot
  description: Find the nearest depot.
  keywords: [nearest depot, 附近网点]
  examples: [Where's the nearest depot, 附近网点在哪]
  risk: read
- id: list_shipments
  description: 我的寄件记录。
  keywords: [my shipments, 寄件记录]
  examples: [Show my shipments, 看看寄件记录]
  risk: read
- id: customs_help
  description: Customs rules.
  keywords: [customs, 海关]
  examples: [Do I pay customs, 要交关税吗]
  risk: read
- id: coupons
  description: 查看优惠券。
  keywords: [coupons, 优惠券]
  examples: [Any coupons, 我有优惠券吗]
  risk: read
- id: human_agent
  description: Talk to a person.
  keywords: [human, 人工]
  examples: [Get me a human, 转人工]
  risk: write
- id: delete_addresses
  description: 清空地址簿。
  keywords: [clear address book, 清空地址簿]
  examples: [Wipe my address book, 清空地址簿]
  risk: dangerous
