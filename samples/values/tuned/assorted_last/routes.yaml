routes:
- id: taxi
  description: Book a taxi.
  keywords: [taxi, 叫车]
  examples: [Book a taxi, 帮我叫车]
  risk: write
  parameters:
    type: object
    required: [date, time]
    properties:
      date: {type: string, format: date, description: Day}
      time: {type: string, format: time, description: Pickup time}
      passengers: {type: integer, description: Passengers}
      phone: {type: string, pattern: '^\d{10,11}$', description: Phone}
- id: hire_bike
  description: 租自行车。
  keywords: [bike, 自行车]
  examples: [Hire a bike, 租自行车]
  risk: write
  parameters:
    type: object
    required: [bikes, duration]
    properties:
      bikes: {type: integer, description: Number of bikes}
      duration: {type: string, format: duration, description: 租用时长}
      electric: {type: boolean, description: Electric bike 电动}
- id: water_delivery
  description: Order bottled water.
  keywords: [water, 送水]
  examples: [Order water, 送水]
  risk: write
  parameters:
    type: object
    required: [barrels]
    properties:
      barrels: {type: integer, description: Number of barrels}
      earliest: {type: string, format: time, description: Not before}
      latest: {type: string, format: time, description: Not after}
- id: gym_pause
  description: 暂停健身卡。
  keywords: [pause, 停卡]
  examples: [Pause my gym card, 我要停卡]
  risk: write
  parameters:
    type: object
    required: [from_date, to_date]
    properties:
      from_date: {type: string, format: date, description: 开始日期}
      to_date: {type: string, format: date, description: 结束日期}
- id: loan_repay
  description: Repay part of a loan.
  keywords: [repay, 还款]
  examples: [Repay my loan, 提前还款]
  risk: dangerous
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Amount to repay}
      'on': {type: string, format: date, description: Day of payment}
- id: jobs
  description: 搜索职位。
  keywords: [jobs, 职位]
  examples: [Find jobs, 找职位]
  risk: read
  parameters:
    type: object
    required: []
    properties:
      min_salary: {type: integer, description: 最低月薪}
      years: {type: integer, description: Years of experience 经验}
      remote: {type: boolean, description: Remote 远程}
      city:
        type: string
        enum: [Berlin, Madrid, 深圳, 南京]
        description: 城市
- id: podcast
  description: Find podcasts.
  keywords: [podcast, 播客]
  examples: [Find a podcast, 找播客]
  risk: read
  parameters:
    type: object
    required: []
    properties:
      max_minutes: {type: integer, description: Longest length in minutes}
      min_rating: {type: number, description: Lowest rating 评分}
- id: shift_swap
  description: 换班。
  keywords: [swap shift, 换班]
  examples: [Swap my shift, 我要换班]
  risk: write
  parameters:
    type: object
    required: [old_date, new_date]
    properties:
      old_date: {type: string, format: date, description: 原班次日期}
      new_date: {type: string, format: date, description: 新班次日期}
- id: change_mobile
  description: Change the number on file.
  keywords: [number, 手机号]
  examples: [Change my number, 改手机号]
  risk: write
  parameters:
    type: object
    required: [mobile]
    properties:
      mobile: {type: string, pattern: '^\d{10,11}$', description: New mobile number}
- id: paint
  description: Order paint.
  keywords: [paint, 油漆]
  examples: [Order paint, 买油漆]
  risk: write
  parameters:
    type: object
    required: [litres, colour]
    properties:
      litres: {type: number, description: Litres}
      colour:
        type: string
        enum: [white, grey, blue]
        description: Colour
  synonyms:
    colour:
      white: [白色]
      grey: [灰色]
      blue: [蓝色]
- id: vote
  description: 发起投票。
  keywords: [poll, 投票]
  examples: [Start a poll, 发起投票]
  risk: write
  parameters:
    type: object
    required: [closes_in]
    properties:
      closes_in: {type: string, format: duration, description: 多久后截止}
      anonymous: {type: boolean, description: 匿名}
- id: grade_book
  description: Enter a mark.
  keywords: [mark, 打分]
  examples: [Enter a mark, 给作业打分]
  risk: write
  parameters:
    type: object
    required: [mark, pupil]
    properties:
      mark: {type: number, description: Mark given}
      pupil: {type: string, pattern: '^P\d{3}$', description: Pupil id}
- id: resched
  description: Move a call to another time.
  keywords: [move call, 改时间]
  examples: [Move my call, 电话改时间]
  risk: write
  parameters:
    type: object
    required: [old_time, new_time]
    properties:
      old_time: {type: string, format: time, description: Current time}
      new_time: {type: string, format: time, description: New time}
- id: seeds
  description: 买种子。
  keywords: [seeds, 种子]
  examples: [Buy seeds, 买种子]
  risk: write
  parameters:
    type: object
    required: [packets]
    properties:
      packets: {type: integer, description: 包数}
      coupon: {type: string, pattern: '^[A-Z]+\d+$', description: 优惠码}
- id: rent_due
  description: Ask for more time to pay.
  keywords: [extension, 宽限]
  examples: [I need an extension, 申请宽限]
  risk: write
  parameters:
    type: object
    required: [until]
    properties:
      until: {type: string, format: date, description: New deadline}
- id: warranty
  description: 登记保修。
  keywords: [warranty, 保修]
  examples: [Register the warranty, 登记保修]
  risk: write
  parameters:
    type: object
    required: [serial, purchase_date]
    properties:
      serial: {type: string, pattern: '^SN\d{6}$', description: 序列号}
      purchase_date: {type: string, format: date, description: 购买日期}
      price: {type: number, description: 购买价格}
