routes:
- id: book_service
  description: Book a treatment.
  keywords: [book, 预约]
  examples: [Book me a haircut, I'd like an appointment, 预约剪头发, 帮我约个时间做头发]
  risk: write
  parameters:
    type: object
    required: [service, date, time]
    properties:
      service:
        type: string
        enum: [haircut, colour, perm]
        description: Treatment
      date: {type: string, format: date, description: Day}
      time: {type: string, format: time, description: Time}
      stylist:
        type: string
        enum: [Amy, Tony, 小林]
        description: Stylist
  synonyms:
    service:
      haircut: [剪发, 剪头发]
      colour: [染发]
      perm: [烫发]
- id: top_up_card
  description: 给储值卡充钱。
  keywords: [top up, 充值]
  examples: [Top up my card, Put money on my card, 储值卡充值, 给卡里加点钱]
  risk: write
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: 充值金额}
- id: share_credit
  description: Give credit to another member.
  keywords: [share credit, 转赠]
  examples: [Share my credit, Send credit to a friend, 转赠余额, 把余额转给朋友]
  risk: dangerous
  parameters:
    type: object
    required: [member_no, amount]
    properties:
      member_no: {type: integer, description: Member number of the recipient}
      amount: {type: number, description: Amount}
- id: buy_products
  description: 购买洗护产品。
  keywords: [buy, 购买]
  examples: [Buy some shampoo, I want hair products, 购买洗发水, 买点护发的东西]
  risk: write
  parameters:
    type: object
    required: [products]
    properties:
      products:
        type: array
        items:
          type: string
          enum: [shampoo, conditioner, wax]
        description: 产品
      gift_wrap: {type: boolean, description: 是否礼品包装}
  synonyms:
    products:
      shampoo: [洗发水]
      conditioner: [护发素]
      wax: [发蜡]
- id: book_massage
  description: Book a massage.
  keywords: [massage, 按摩]
  examples: [Book a massage, I need a back rub, 约个按摩, 想做按摩]
  risk: write
  parameters:
    type: object
    required: [minutes]
    properties:
      minutes: {type: integer, description: Length in minutes}
      people: {type: integer, description: How many people}
- id: set_discount
  description: 设置员工折扣。
  keywords: [discount, 折扣]
  examples: [Set the staff discount, Change the discount, 设置折扣, 改一下折扣]
  risk: dangerous
  parameters:
    type: object
    required: [percent]
    properties:
      percent: {type: integer, description: Percent off}
      expires: {type: string, format: date, description: Day it expires}
- id: sales_report
  description: Sales between two days.
  keywords: [sales, 营业额]
  examples: [Show the sales, How much did we take, 查营业额, 看看销售情况]
  risk: read
  parameters:
    type: object
    required: [start_date, end_date]
    properties:
      start_date: {type: string, format: date, description: First day}
      end_date: {type: string, format: date, description: Last day}
- id: set_hours
  description: 修改营业时间。
  keywords: [set hours, 改营业时间]
  examples: [Set the opening hours, Change our hours, 改营业时间, 调整开门时间]
  risk: write
  parameters:
    type: object
    required: [opens, closes]
    properties:
      opens: {type: string, format: time, description: 开门时间}
      closes: {type: string, format: time, description: 关门时间}
- id: review_link
  description: Save the link for reviews.
  keywords: [review link, 点评链接]
  examples: [Save our review link, Update the review page, 保存点评链接, 更新点评地址]
  risk: write
  parameters:
    type: object
    required: [url]
    properties:
      url: {type: string, format: uri, description: The link}
- id: price_list
  description: 价目表。
  keywords: [prices, 价目表]
  examples: [What do you charge, 看看价目表]
  risk: read
- id: card_balance
  description: Card balance.
  keywords: [balance, 余额多少]
  examples: [What's my balance, 卡里还剩多少]
  risk: read
- id: directions
  description: 地址。
  keywords: [address, 地址]
  examples: [Where are you, 店在哪里]
  risk: read
- id: stylists
  description: Who works here.
  keywords: [stylists, 发型师]
  examples: [Who are your stylists, 有哪些发型师]
  risk: read
- id: wait_time
  description: 排队时间。
  keywords: [wait, 排队]
  examples: [How long is the wait, 要排队多久]
  risk: read
- id: unsubscribe
  description: Stop marketing texts.
  keywords: [unsubscribe, 退订]
  examples: [Stop texting me, 退订短信]
  risk: write
- id: delete_profile
  description: 删除会员资料。
  keywords: [delete profile, 删除资料]
  examples: [Delete my profile, 删除我的资料]
  risk: dangerous
