routes:
- id: tee_time
  description: Book a round of golf.
  keywords: [tee time, 打球]
  examples: [Book a tee time, 预约打球]
  risk: write
  parameters:
    type: object
    required: [date, time, players]
    properties:
      date: {type: string, format: date, description: Day of play}
      time: {type: string, format: time, description: Tee-off time}
      players: {type: integer, description: Number of players}
      holes: {type: integer, description: Number of holes}
      buggy: {type: boolean, description: Hire a buggy 球车}
- id: cake
  description: 订蛋糕。
  keywords: [cake, 蛋糕]
  examples: [Order a cake, 订个蛋糕]
  risk: write
  parameters:
    type: object
    required: [flavour, inches]
    properties:
      flavour:
        type: string
        enum: [chocolate, vanilla, mango]
        description: 口味
      inches: {type: integer, description: 尺寸，单位英寸}
      pickup_date: {type: string, format: date, description: 取货日期}
      candles: {type: integer, description: 蜡烛数量}
  synonyms:
    flavour:
      chocolate: [巧克力]
      vanilla: [香草]
      mango: [芒果]
- id: storage
  description: Rent a storage unit.
  keywords: [storage, 仓储]
  examples: [Rent storage, 租仓储]
  risk: write
  parameters:
    type: object
    required: [area, start_date]
    properties:
      area: {type: number, description: Floor area in square metres}
      start_date: {type: string, format: date, description: Move-in day}
      months: {type: integer, description: How many months}
- id: babysit
  description: 预约保姆。
  keywords: [sitter, 保姆]
  examples: [Book a sitter, 找个保姆]
  risk: write
  parameters:
    type: object
    required: [date, from_time, to_time]
    properties:
      date: {type: string, format: date, description: 日期}
      from_time: {type: string, format: time, description: 开始时间}
      to_time: {type: string, format: time, description: 结束时间}
      children: {type: integer, description: 孩子数量}
- id: pension
  description: Change the pension contribution.
  keywords: [pension, 养老金]
  examples: [Change my pension, 调整养老金]
  risk: dangerous
  parameters:
    type: object
    required: [percent]
    properties:
      percent: {type: number, description: 'Share of salary, in percent'}
      effective: {type: string, format: date, description: When it takes effect}
- id: exchange
  description: 兑换积分。
  keywords: [redeem, 兑换]
  examples: [Redeem points, 兑换积分]
  risk: write
  parameters:
    type: object
    required: [points, reward]
    properties:
      points: {type: integer, description: 积分数量}
      reward:
        type: string
        enum: [voucher, miles, cashback]
        description: 兑换类型
  synonyms:
    reward:
      voucher: [代金券]
      miles: [里程]
      cashback: [现金]
- id: backup
  description: Schedule a daily backup.
  keywords: [backup, 备份]
  examples: [Schedule a backup, 设置备份]
  risk: write
  parameters:
    type: object
    required: [at]
    properties:
      at: {type: string, format: time, description: Time of day}
      keep_days: {type: integer, description: Days to keep}
      encrypt: {type: boolean, description: Encrypt it 加密}
- id: webinar
  description: 创建直播。
  keywords: [webinar, 直播]
  examples: [Create a webinar, 创建直播]
  risk: write
  parameters:
    type: object
    required: [date, time]
    properties:
      date: {type: string, format: date, description: 日期}
      time: {type: string, format: time, description: 开始时间}
      duration: {type: string, format: duration, description: 时长}
      capacity: {type: integer, description: 人数上限}
- id: share_album
  description: Share an album.
  keywords: [album, 相册]
  examples: [Share the album, 分享相册]
  risk: write
  parameters:
    type: object
    required: [emails]
    properties:
      emails:
        type: array
        items: {type: string, format: email}
        description: Who to share with
      role:
        type: string
        enum: [viewer, editor]
        description: Access level
      expires: {type: string, format: date, description: Last day of access}
  synonyms:
    role:
      viewer: [只读, 查看]
      editor: [编辑]
- id: tyres
  description: 更换轮胎。
  keywords: [tyres, 轮胎]
  examples: [I need tyres, 换轮胎]
  risk: write
  parameters:
    type: object
    required: [count]
    properties:
      count: {type: integer, description: 轮胎数量}
      season:
        type: string
        enum: [summer, winter]
        description: 类型
      date: {type: string, format: date, description: 到店日期}
  synonyms:
    season:
      summer: [夏季]
      winter: [冬季, 雪地]
- id: price_watch
  description: Alert when a fare falls below a price.
  keywords: [fare alert, 降价提醒]
  examples: [Set a fare alert, 设置降价提醒]
  risk: write
  parameters:
    type: object
    required: [below]
    properties:
      below: {type: number, description: Price to alert at}
      until: {type: string, format: date, description: Watch until}
- id: visa
  description: 查询签证进度。
  keywords: [visa, 签证]
  examples: [Check my visa, 查签证]
  risk: read
  parameters:
    type: object
    required: [application]
    properties:
      application: {type: string, pattern: '^[A-Z]{2}\d{7}$', description: 申请编号}
      birth_date: {type: string, format: date, description: 出生日期}
- id: bins
  description: Book a bulky waste collection.
  keywords: [collection, 清运]
  examples: [Book a collection, 预约清运]
  risk: write
  parameters:
    type: object
    required: [items]
    properties:
      items:
        type: array
        items:
          type: string
          enum: [sofa, fridge, mattress]
        description: Things to take
      date: {type: string, format: date, description: Day}
  synonyms:
    items:
      sofa: [沙发]
      fridge: [冰箱]
      mattress: [床垫]
- id: thermos
  description: 设置热水器。
  keywords: [heater, 热水器]
  examples: [Set the heater, 设置热水器]
  risk: write
  parameters:
    type: object
    required: [temperature]
    properties:
      temperature: {type: integer, description: 目标温度}
      ready_at: {type: string, format: time, description: 几点前烧好}
- id: ski
  description: Hire skis.
  keywords: [skis, 雪具]
  examples: [Hire skis, 租雪具]
  risk: write
  parameters:
    type: object
    required: [height, shoe_size]
    properties:
      height: {type: integer, description: Height in cm}
      shoe_size: {type: number, description: Shoe size 鞋码}
      days: {type: integer, description: Number of days}
- id: expense
  description: 记一笔支出。
  keywords: [expense, 记账]
  examples: [Log an expense, 记一笔账]
  risk: write
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: 金额}
      category:
        type: string
        enum: [food, travel, office]
        description: 类别
      date: {type: string, format: date, description: 消费日期}
  synonyms:
    category:
      food: [餐饮, 吃饭]
      travel: [交通, 打车]
      office: [办公]
