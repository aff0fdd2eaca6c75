routes:
- id: ferry
  description: Book a ferry crossing.
  keywords: [ferry, 船票]
  examples: [Book a ferry, 订船票]
  risk: write
  parameters:
    type: object
    required: [from_port, to_port, date]
    properties:
      from_port:
        type: string
        enum: [Dover, Calais, 厦门, 金门]
        description: Port of departure
      to_port:
        type: string
        enum: [Dover, Calais, 厦门, 金门]
        description: Port of arrival
      date: {type: string, format: date, description: Travel date}
      passengers: {type: integer, description: Number of passengers}
      with_car: {type: boolean, description: Bringing a car 带车}
- id: laundry
  description: 预约洗衣。
  keywords: [laundry, 洗衣]
  examples: [Book laundry, 预约洗衣]
  risk: write
  parameters:
    type: object
    required: []
    properties:
      shirts: {type: integer, description: 衬衫件数}
      trousers: {type: integer, description: 裤子条数}
      ready_by: {type: string, format: date, description: 取衣日期}
- id: sprinkler
  description: Run a sprinkler zone.
  keywords: [sprinkler, 浇水]
  examples: [Run the sprinkler, 浇水]
  risk: write
  parameters:
    type: object
    required: [zone, duration]
    properties:
      zone: {type: integer, description: Zone to water}
      duration: {type: string, format: duration, description: How long}
      start_time: {type: string, format: time, description: When to start}
- id: bid
  description: Place a bid on a lot.
  keywords: [bid, 出价]
  examples: [Place a bid, 我要出价]
  risk: dangerous
  parameters:
    type: object
    required: [lot, amount]
    properties:
      lot: {type: integer, description: Lot number}
      amount: {type: number, description: Bid amount}
- id: flowers
  description: 订花。
  keywords: [flowers, 订花]
  examples: [Order flowers, 订花]
  risk: write
  parameters:
    type: object
    required: [flower, stems]
    properties:
      flower:
        type: string
        enum: [rose, lily, tulip]
        description: 花的种类
      stems: {type: integer, description: Number of stems}
      deliver_on: {type: string, format: date, description: 送达日期}
      budget: {type: number, description: 预算}
  synonyms:
    flower:
      rose: [玫瑰]
      lily: [百合]
      tulip: [郁金香]
- id: campsite
  description: Reserve a pitch.
  keywords: [campsite, 营位]
  examples: [Book a campsite, 订营位]
  risk: write
  parameters:
    type: object
    required: [arrival, nights]
    properties:
      arrival: {type: string, format: date, description: Arrival date}
      nights: {type: integer, description: Number of nights}
      tents: {type: integer, description: Number of tents}
- id: workout
  description: Log a workout.
  keywords: [workout, 锻炼]
  examples: [Log my workout, 记录锻炼]
  risk: write
  parameters:
    type: object
    required: [sets, reps]
    properties:
      sets: {type: integer, description: Number of sets 组数}
      reps: {type: integer, description: Repetitions per set 次数}
      weight: {type: number, description: Weight in kg}
- id: premium
  description: 估算保费。
  keywords: [premium, 保费]
  examples: [Estimate my premium, 算一下保费]
  risk: read
  parameters:
    type: object
    required: [age, cover]
    properties:
      age: {type: integer, description: Age of the insured}
      cover: {type: number, description: Sum insured 保额}
      years: {type: integer, description: Term in years}
      smoker: {type: boolean, description: Whether they smoke 吸烟}
- id: spend_cap
  description: Set the daily spending cap.
  keywords: [cap, 限额]
  examples: [Set a cap, 设置限额]
  risk: write
  parameters:
    type: object
    required: [limit]
    properties:
      limit: {type: number, description: New daily limit}
- id: quiet
  description: 设置免打扰时段。
  keywords: [quiet hours, 免打扰]
  examples: [Set quiet hours, 设置免打扰]
  risk: write
  parameters:
    type: object
    required: [start, end]
    properties:
      start: {type: string, format: time, description: 开始时间}
      end: {type: string, format: time, description: 结束时间}
- id: subscribe
  description: Start a magazine subscription.
  keywords: [subscribe, 订阅]
  examples: [Subscribe, 我要订阅]
  risk: write
  parameters:
    type: object
    required: [term]
    properties:
      term:
        type: string
        enum: [monthly, yearly]
        description: Billing period
      start_date: {type: string, format: date, description: First issue}
      email: {type: string, format: email, description: Contact}
  synonyms:
    term:
      monthly: [月付, 按月]
      yearly: [annual, 年付, 按年]
- id: movers
  description: 预约搬运。
  keywords: [movers, 搬运]
  examples: [Book movers, 预约搬运]
  risk: write
  parameters:
    type: object
    required: [from_floor, to_floor]
    properties:
      from_floor: {type: integer, description: Floor to collect from}
      to_floor: {type: integer, description: Floor to deliver to}
      workers: {type: integer, description: Number of workers}
- id: photo
  description: Order photo prints.
  keywords: [prints, 冲印]
  examples: [Order prints, 冲印照片]
  risk: write
  parameters:
    type: object
    required: [size, quantity]
    properties:
      size:
        type: string
        enum: [4x6, 5x7, 8x10]
        description: Print size
      quantity: {type: integer, description: Number of prints}
      finish:
        type: string
        enum: [matte, glossy]
        description: Finish
  synonyms:
    finish:
      matte: [哑光]
      glossy: [光面]
- id: court
  description: 订球场。
  keywords: [court, 球场]
  examples: [Book a court, 订球场]
  risk: write
  parameters:
    type: object
    required: [court, date, start_time]
    properties:
      court: {type: integer, description: 场地号}
      date: {type: string, format: date, description: 日期}
      start_time: {type: string, format: time, description: 开始时间}
      hours: {type: number, description: 小时数}
- id: invoice
  description: Create an invoice.
  keywords: [invoice, 开票]
  examples: [Create an invoice, 开票]
  risk: write
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Net amount}
      tax_rate: {type: number, description: Tax rate in percent}
      due_date: {type: string, format: date, description: When payment is due}
- id: locker
  description: Rent a locker.
  keywords: [locker, 储物柜]
  examples: [Rent a locker, 租储物柜]
  risk: write
  parameters:
    type: object
    required: [size, period]
    properties:
      size:
        type: string
        enum: [S, M, L]
        description: Locker size
      period: {type: string, format: duration, description: Rental period}
      pin: {type: string, pattern: '^\d{4}$', description: Four-digit code}
