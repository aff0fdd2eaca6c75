routes:
- id: book_boarding
  description: Board a pet with us.
  keywords: [boarding, 寄养]
  examples: [Board my dog, Can you look after my cat, 我要寄养宠物, 猫放你们那几天]
  risk: write
  parameters:
    type: object
    required: [start_date, end_date]
    properties:
      start_date: {type: string, format: date, description: Drop-off day}
      end_date: {type: string, format: date, description: Pick-up day}
      species:
        type: string
        enum: [dog, cat, rabbit]
        description: Kind of animal
  synonyms:
    species:
      dog: [狗]
      cat: [猫]
      rabbit: [兔子]
- id: book_grooming
  description: 预约洗澡美容。
  keywords: [grooming, 美容]
  examples: [Book a grooming, My dog needs a bath, 预约宠物美容, 给狗洗个澡]
  risk: write
  parameters:
    type: object
    required: [date, time]
    properties:
      date: {type: string, format: date, description: Day}
      time: {type: string, format: time, description: Time}
- id: log_weight
  description: Record a pet's weight.
  keywords: [weight, 体重]
  examples: [Log her weight, Record a weigh-in, 记录体重, 登记一下体重]
  risk: write
  parameters:
    type: object
    required: [kilograms]
    properties:
      kilograms: {type: number, description: Weight in kg}
- id: order_food
  description: 购买宠物粮。
  keywords: [order food, 买粮]
  examples: [Order dog food, Buy more kibble, 买猫粮, 来几袋狗粮]
  risk: write
  parameters:
    type: object
    required: [bags]
    properties:
      bags: {type: integer, description: Number of bags}
      flavour:
        type: string
        enum: [chicken, salmon, beef]
        description: Flavour
      express: {type: boolean, description: Express delivery 加急}
  synonyms:
    flavour:
      chicken: [鸡肉]
      salmon: [三文鱼]
      beef: [牛肉]
- id: book_walk
  description: Book a dog walk.
  keywords: [walk, 遛狗]
  examples: [Walk my dog, I need a dog walker, 帮我遛狗, 找人遛狗]
  risk: write
  parameters:
    type: object
    required: [time, length]
    properties:
      time: {type: string, format: time, description: Start of the walk}
      length: {type: string, format: duration, description: How long}
- id: move_appointment
  description: 把预约改到另一天。
  keywords: [reschedule, 改期]
  examples: [Reschedule my appointment, Move my visit, 预约改期, 换一天去]
  risk: write
  parameters:
    type: object
    required: [old_date, new_date]
    properties:
      old_date: {type: string, format: date, description: Day it is booked for now}
      new_date: {type: string, format: date, description: Day to move it to}
- id: set_feeder
  description: Set the automatic feeder.
  keywords: [feeder, 喂食器]
  examples: [Set the feeder, Change the feeding plan, 设置喂食器, 调一下喂食量]
  risk: write
  parameters:
    type: object
    required: [grams]
    properties:
      grams: {type: integer, description: Grams per meal}
      meals: {type: integer, description: Meals per day}
- id: lookup_chip
  description: 查询芯片登记。
  keywords: [microchip, 芯片]
  examples: [Look up a microchip, Who owns this chip, 查芯片, 芯片号查主人]
  risk: read
  parameters:
    type: object
    required: [chip]
    properties:
      chip: {type: string, pattern: '^\d{15}$', description: Chip number}
- id: donate
  description: Donate to the shelter.
  keywords: [donate, 捐款]
  examples: [Make a donation, I want to give to the shelter, 我要捐款, 给救助站捐点钱]
  risk: dangerous
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Amount}
      monthly: {type: boolean, description: Repeat monthly 每月}
- id: vaccine_record
  description: 疫苗记录。
  keywords: [vaccines, 疫苗]
  examples: [Are his shots up to date, 查疫苗记录]
  risk: read
- id: price_list
  description: Prices.
  keywords: [prices, 价格]
  examples: [What do you charge, 价格表看一下]
  risk: read
- id: opening_hours
  description: 营业时间。
  keywords: [opening hours, 营业时间]
  examples: [When are you open, 你们几点开门]
  risk: read
- id: adoption
  description: Animals for adoption.
  keywords: [adopt, 领养]
  examples: [Can I adopt, 我想领养]
  risk: read
- id: emergency_line
  description: 急诊电话。
  keywords: [emergency, 急诊]
  examples: [Emergency number please, 急诊电话多少]
  risk: read
- id: cancel_membership
  description: End the membership.
  keywords: [cancel membership, 退会员]
  examples: [Cancel my membership, 我要退会员]
  risk: dangerous
- id: view_camera
  description: 看实时监控。
  keywords: [camera, 监控]
  examples: [Show the live camera, 看看监控]
  risk: read
