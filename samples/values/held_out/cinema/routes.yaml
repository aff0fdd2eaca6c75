routes:
- id: buy_tickets
  description: Buy cinema tickets.
  keywords: [buy tickets, 买票]
  examples: [Two tickets please, Get me seats for tonight, 我要买票, 订两张电影票]
  risk: write
  parameters:
    type: object
    required: [date, time, tickets]
    properties:
      date: {type: string, format: date, description: Day of the show}
      time: {type: string, format: time, description: Time of the show}
      tickets: {type: integer, description: Number of tickets}
      format:
        type: string
        enum: [2D, 3D, IMAX]
        description: Screen format
- id: refund_tickets
  description: 退票。
  keywords: [refund, 退票]
  examples: [Refund my tickets, I want my money back, 我要退票, 把票退了]
  risk: dangerous
  parameters:
    type: object
    required: [order]
    properties:
      order: {type: string, pattern: '^T\d{6}$', description: Order number}
- id: change_seat
  description: Swap a seat for another.
  keywords: [change seat, 换座]
  examples: [Change my seat, Move me to another seat, 我要换座, 换个座位]
  risk: write
  parameters:
    type: object
    required: [old_seat, new_seat]
    properties:
      old_seat: {type: string, pattern: '^[A-M]\d{1,2}$', description: Current seat}
      new_seat: {type: string, pattern: '^[A-M]\d{1,2}$', description: Wanted seat}
- id: order_snacks
  description: 点小吃。
  keywords: [snacks, 小吃]
  examples: [Order snacks, I want popcorn, 点些小吃, 来份爆米花]
  risk: write
  parameters:
    type: object
    required: [items]
    properties:
      items:
        type: array
        items:
          type: string
          enum: [popcorn, cola, nachos]
        description: What to order
  synonyms:
    items:
      popcorn: [爆米花]
      cola: [可乐, coke]
      nachos: [玉米片]
- id: load_card
  description: Add money to the member card.
  keywords: [load card, 充值]
  examples: [Load my member card, Add money to my card, 会员卡充值, 往卡里充钱]
  risk: write
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Amount to add}
- id: hire_screen
  description: 包场。
  keywords: [private screening, 包场]
  examples: [Hire a whole screen, Book a private screening, 我想包场, 包一个厅]
  risk: write
  parameters:
    type: object
    required: [date, length]
    properties:
      date: {type: string, format: date, description: Day}
      length: {type: string, format: duration, description: How long}
      guests: {type: integer, description: Number of guests}
- id: find_films
  description: Find films by genre, rating and length.
  keywords: [find films, 找电影]
  examples: [What films are on, Recommend a film, 找电影, 有什么电影推荐]
  risk: read
  parameters:
    type: object
    required: []
    properties:
      genre:
        type: string
        enum: [comedy, horror, action]
        description: Genre
      min_rating: {type: number, description: Lowest rating 评分}
      max_minutes: {type: integer, description: Longest running time in minutes}
  synonyms:
    genre:
      comedy: [喜剧]
      horror: [恐怖]
      action: [动作]
- id: newsletter
  description: 订阅影讯。
  keywords: [newsletter, 订阅]
  examples: [Sign me up for the newsletter, Email me new releases, 订阅影讯, 新片发我邮箱]
  risk: write
  parameters:
    type: object
    required: [email]
    properties:
      email: {type: string, format: email, description: Address}
- id: freeze_pass
  description: Freeze the monthly pass.
  keywords: [freeze pass, 暂停月卡]
  examples: [Freeze my pass, Put my pass on hold, 暂停月卡, 月卡先停一阵]
  risk: write
  parameters:
    type: object
    required: [start_date, end_date]
    properties:
      start_date: {type: string, format: date, description: First day}
      end_date: {type: string, format: date, description: Last day}
- id: card_balance
  description: 会员卡余额。
  keywords: [balance, 余额]
  examples: [What's on my card, 卡里还有多少钱]
  risk: read
- id: parking
  description: Parking.
  keywords: [parking, 停车]
  examples: [Where do I park, 有停车场吗]
  risk: read
- id: age_ratings
  description: 儿童入场规定。
  keywords: [age limit, 儿童]
  examples: [Can kids come in, 小孩能进吗]
  risk: read
- id: ticket_prices
  description: Ticket prices.
  keywords: [prices, 票价]
  examples: [How much is a ticket, 票价多少]
  risk: read
- id: my_orders
  description: 我的订单。
  keywords: [my orders, 我的订单]
  examples: [Show my orders, 看下我的订单]
  risk: read
- id: accessibility
  description: Wheelchair access.
  keywords: [wheelchair, 轮椅]
  examples: [Is it wheelchair friendly, 轮椅能进吗]
  risk: read
- id: close_membership
  description: 注销会员。
  keywords: [close membership, 注销会员]
  examples: [Close my membership, 注销会员]
  risk: dangerous
