routes:
- id: reserve_table
  description: Reserve a table.
  keywords: [book a table, 订位]
  examples: [Book a table for four, I'd like a reservation, 我要订位, 帮我订个桌]
  risk: write
  parameters:
    type: object
    required: [date, time, party_size]
    properties:
      date: {type: string, format: date, description: Day of the meal}
      time: {type: string, format: time, description: Time of arrival}
      party_size: {type: integer, description: Number of people}
      outdoor: {type: boolean, description: Sit outdoors 户外}
- id: order_pizza
  description: 点披萨外卖。
  keywords: [pizza, 披萨]
  examples: [Order a pizza, Get me a large pizza, 点个披萨, 来一份披萨]
  risk: write
  parameters:
    type: object
    required: [size]
    properties:
      size:
        type: string
        enum: [small, medium, large]
        description: Size
      quantity: {type: integer, description: How many pizzas}
      toppings:
        type: array
        items:
          type: string
          enum: [mushroom, bacon, onion, olive]
        description: Toppings
  synonyms:
    size:
      small: [小份]
      medium: [中份]
      large: [大份]
    toppings:
      mushroom: [蘑菇]
      bacon: [培根]
      onion: [洋葱]
      olive: [橄榄]
- id: add_tip
  description: Add a tip to the bill.
  keywords: [tip, 小费]
  examples: [Add a tip, Tip the waiter, 给点小费, 加小费]
  risk: write
  parameters:
    type: object
    required: [percent]
    properties:
      percent: {type: number, description: Tip as a percentage}
- id: split_bill
  description: 计算每人应付多少。
  keywords: [split, AA]
  examples: [Split the bill, What does each of us owe, 我们AA, 平摊一下账单]
  risk: read
  parameters:
    type: object
    required: [total, people]
    properties:
      total: {type: number, description: Total of the bill}
      people: {type: integer, description: Number of people}
- id: buy_gift_card
  description: Buy a gift card.
  keywords: [gift card, 礼品卡]
  examples: [Buy a gift card, Send a voucher to a friend, 买张礼品卡, 送朋友一张礼品卡]
  risk: write
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Value of the card}
      email: {type: string, format: email, description: Recipient}
- id: cancel_order
  description: 取消外卖订单。
  keywords: [cancel order, 取消订单]
  examples: [Cancel my order, I don't want the delivery, 取消订单, 外卖不要了]
  risk: dangerous
  parameters:
    type: object
    required: [order_id]
    properties:
      order_id: {type: string, pattern: '^\d{8}$', description: Order number}
- id: rate_meal
  description: Leave a rating.
  keywords: [rate, 评分]
  examples: [Rate my meal, Leave a review, 我要评分, 给这顿饭打分]
  risk: write
  parameters:
    type: object
    required: [stars]
    properties:
      stars: {type: integer, description: Stars from 1 to 5}
- id: book_banquet
  description: 预订宴会。
  keywords: [banquet, 宴会]
  examples: [Book a banquet, Arrange a private party, 订一场宴会, 办个酒席]
  risk: write
  parameters:
    type: object
    required: [adults]
    properties:
      adults: {type: integer, description: Number of adults 大人}
      children: {type: integer, description: Number of children 小孩}
      budget: {type: number, description: Budget 预算}
- id: delay_arrival
  description: Tell us that you are running late.
  keywords: [running late, 晚到]
  examples: [We're running late, Hold our table, 我们要晚到, 会迟到一会]
  risk: write
  parameters:
    type: object
    required: [minutes]
    properties:
      minutes: {type: integer, description: Minutes of delay}
- id: show_menu
  description: 看菜单。
  keywords: [menu, 菜单]
  examples: [Show the menu, 看看菜单]
  risk: read
- id: opening_hours
  description: Opening hours.
  keywords: [opening hours, 营业时间]
  examples: [When do you close, 你们几点打烊]
  risk: read
- id: allergens
  description: 过敏原信息。
  keywords: [allergy, 过敏]
  examples: [Does it contain nuts, 有没有过敏原]
  risk: read
- id: call_waiter
  description: Call a waiter.
  keywords: [waiter, 服务员]
  examples: [Send a waiter over, 叫一下服务员]
  risk: write
- id: queue_status
  description: 排队情况。
  keywords: [queue, 排队]
  examples: [How long is the wait, 前面还有几桌]
  risk: read
- id: directions
  description: Where we are.
  keywords: [address, 地址]
  examples: [Where are you, 餐厅地址在哪]
  risk: read
- id: specials
  description: 今日特价。
  keywords: [specials, 特价]
  examples: [Any specials today, 今天有什么特价菜]
  risk: read
