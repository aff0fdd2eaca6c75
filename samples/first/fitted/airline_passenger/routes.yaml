routes:
  - id: search_flights
    description: Find flights and fares between two cities.
    keywords: [find flights, fares, 查机票, 票价]
    examples:
      - Find flights from London to Rome
      - How much is a ticket to Chicago next week?
      - 查一下北京到上海的机票
      - 明天有哪些去成都的航班
    risk: read

  - id: flight_status
    description: 查询航班动态：是否准点、起降时间和登机口。
    keywords: [flight status, delayed, gate, 航班动态, 延误]
    examples:
      - Is my flight on time?
      - Which gate does RK210 leave from?
      - 查询航班动态
      - 我的航班延误了吗
    risk: read

  - id: view_booking
    description: Show an existing booking with its dates, seats, extras and check-in state.
    keywords: [my booking, itinerary, 我的订单, 行程]
    examples:
      - Show my booking
      - What seat am I in?
      - 查看我的机票订单
      - 我订的是哪天的票
    risk: read

  - id: change_flight
    description: 把已订的机票改签到其他日期或航班。
    keywords: [change flight, rebook, 改签, 改期]
    examples:
      - Change my flight to Friday
      - I need to rebook on a later flight
      - 我要改签
      - 把机票改到下周一
    risk: write

  - id: cancel_booking
    description: Cancel a ticket and ask for the refund. Cannot be undone.
    keywords: [cancel booking, cancel ticket, 退票, 取消订单]
    examples:
      - Cancel my booking
      - I want to cancel my ticket and get a refund
      - 我要退票
      - 取消这个机票订单
    risk: dangerous

  - id: refund_status
    description: 查询已申请退款的处理进度。
    keywords: [refund status, 退款进度, 到账]
    examples:
      - Where is my refund?
      - Has my refund been processed?
      - 查一下退款进度
      - 退票的钱什么时候到账
    risk: read

  - id: check_in
    description: Check in for a flight and issue the boarding pass.
    keywords: [check in, boarding pass, 值机, 登机牌]
    examples:
      - Check me in for my flight
      - I need my boarding pass
      - 帮我办理值机
      - 我要领电子登机牌
    risk: write

  - id: undo_check_in
    description: 取消已办好的值机，机票保留。
    keywords: [undo check-in, cancel check-in, 取消值机]
    examples:
      - Cancel my check-in
      - Undo the online check-in but keep my ticket
      - 取消值机
      - 我值机办错了，帮我撤销
    risk: write

  - id: choose_seat
    description: Pick or change a seat within the booked cabin.
    keywords: [choose seat, change seat, 选座, 换座位]
    examples:
      - I'd like a window seat
      - Change my seat to 14C
      - 我要选座
      - 帮我换个靠过道的座位
    risk: write

  - id: add_bag
    description: Buy extra checked baggage for a booking.
    keywords: [add bag, extra baggage, 加行李, 购买行李额]
    examples:
      - Add a checked bag
      - I want to buy extra baggage
      - 加一件托运行李
      - 我要购买行李额
    risk: write

  - id: remove_bag
    description: 退掉已加购的托运行李。
    keywords: [remove bag, cancel baggage, 退行李额]
    examples:
      - Remove the extra bag from my booking
      - Cancel the baggage I paid for
      - 退掉加购的行李
      - 取消多买的行李额
    risk: write

  - id: baggage_rules
    description: Explain baggage allowances, size limits, fees and what may be packed.
    keywords: [baggage allowance, carry-on, 行李规定, 随身行李]
    examples:
      - What's the baggage allowance?
      - Can I take liquids in my carry-on?
      - 免费托运多少公斤
      - 充电宝能带上飞机吗
    risk: read

  - id: track_bag
    description: 查询托运行李现在在哪里，包括延误或未到的行李。
    keywords: [track bag, missing luggage, 行李追踪, 行李没到]
    examples:
      - Where is my suitcase?
      - Track my delayed luggage
      - 我的行李到哪了
      - 托运的行李没到，帮我查查
    risk: read

  - id: request_meal
    description: Order a special meal for a flight, such as vegetarian, halal or a child's meal.
    keywords: [special meal, vegetarian, 特殊餐食, 订餐]
    examples:
      - Order a vegetarian meal
      - I need a gluten-free meal on my flight
      - 申请特殊餐食
      - 帮我订一份清真餐
    risk: write

  - id: miles_balance
    description: 查询常旅客账户的里程余额和有效期。
    keywords: [miles balance, points, 里程余额, 查里程]
    examples:
      - How many miles do I have?
      - When do my miles expire?
      - 查一下里程余额
      - 我的里程什么时候过期
    risk: read

  - id: upgrade_cabin
    description: Upgrade a booking to a higher cabin, paid with money or miles. Not refundable.
    keywords: [upgrade, business class, 升舱]
    examples:
      - Upgrade me to business class
      - Use my miles for an upgrade
      - 我要升舱
      - 用里程升到公务舱
    risk: dangerous
