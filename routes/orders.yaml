routes:
  - id: order_status
    kind: tool
    group: orders
    description: Look up one order's items, amount and state. Use when the customer asks whether an order is paid, confirmed or dispatched, or what is in it.
    not_for: Where a parcel is on its way, or a list of past purchases.
    keywords: [订单状态, 订单详情, order status, order details]
    examples:
      - 帮我查一下订单A1001
      - 我那单付款成功了没有
      - 昨天下的单发货了吗
      - 这一单我都买了些什么
      - 订单怎么还显示处理中
      - 看看A1003一共付了多少钱
      - Look up order A1002
      - Did my payment for that order go through?
      - Has my order been dispatched yet?
      - What items are in this order?
      - Why is my purchase still marked as pending?
      - Was the order I placed last night confirmed?
      - A1004是什么情况
      - A1006买的是哪几样
      - 商家接单了吗
      - 这笔订单的金额是多少
      - 'What''s the state of A1004?'
      - 'What does A1006 contain?'
      - 'Has A1005 been paid for?'
      - 'What was the total on that order?'
    parameters: &one_order
      type: object
      required: [order_id]
      properties:
        order_id: {type: string, title: 订单号, description: "The order number, such as A1001."}
    extract: &order_number
      order_id: '\bA\d{4}\b'
    risk: read
    handler: {python: "routes.handlers.shop:find_order"}
    env: &home [ROUTEKIT_HOME, XDG_DATA_HOME, HOME] # Where the sample shop keeps its changes.
    fallback: human_agent

  - id: track_parcel
    kind: tool
    group: orders
    description: Track a parcel with its carrier. Use when the customer asks where a delivery is or when it will arrive.
    not_for: Delivery prices and times before buying, or changing the address.
    keywords: [快递到哪, 包裹到哪, 查快递, 查物流, 查下物流, 查一下物流, 物流信息, 快递单号, track my parcel, track my package, tracking number, 查下快递, 查一下快递]
    examples:
      - 我买的东西现在到哪儿了
      - 包裹什么时候能送到
      - 物流三天没更新了
      - 显示已签收可我没收到货
      - A1002今天能派送吗
      - 快递怎么还没来
      - Where is my parcel?
      - When will my delivery get here?
      - The courier's page hasn't changed in days
      - It says delivered but nothing came
      - Is A1001 out for delivery?
      - My package is late
      - 快递员几点来送
      - 明天能到吗
      - I'd like to know where my shipment is
      - 'Will the courier come tomorrow?'
    counterexamples: [你们发什么快递, "How much is express delivery?"]
    parameters: *one_order
    extract: *order_number
    risk: read
    handler: {python: "routes.handlers.shop:track"}
    env: *home
    fallback: order_status

  - id: order_history
    kind: tool
    group: orders
    description: List the customer's past orders. Use when they ask what they have bought, or cannot recall an order number.
    not_for: The details of one order, or the whole shop's sales.
    keywords: [历史订单, 购买记录, order history, purchase history]
    examples:
      - 我以前都买过什么
      - 列出我最近的几笔订单
      - 上个月我下了几单
      - 忘了订单号，帮我把买过的都列出来
      - 我今年在你们家一共买了多少东西
      - What have I bought from you before?
      - Show all my recent orders
      - How many orders did I place last month?
      - List everything I ordered this year
      - I can't recall the number, show my past purchases
      - 看看我近半年下的所有单
      - 去年冬天我买了什么
      - 'Which things did I buy last winter?'
      - 'What were my last five orders?'
    risk: read
    handler: {python: "routes.handlers.shop:list_orders"}
    env: *home

  - id: cancel_order
    kind: tool
    group: orders
    description: Cancel an order that has not been dispatched. Use when the customer wants to stop an order before it ships.
    not_for: Money back for goods already received, or closing an account.
    keywords: [取消订单, 撤销订单, cancel my order, cancel the order, cancel order]
    examples:
      - 刚下的单帮我撤了
      - 拍错了，把A1003取消掉
      - 趁还没发货把这单关掉
      - 下重复了，去掉一单
      - 我改主意了，这单作废吧
      - I ordered by mistake, please call it off
      - Stop A1003 before it ships
      - I placed the same order twice, drop one
      - I changed my mind about what I just bought
      - Withdraw the purchase I made this morning
    counterexamples: [我的订单为什么被取消了, "Why was my order cancelled?", 取消消息提醒, Cancel my subscription]
    risk: write
    parameters: *one_order
    extract: *order_number
    handler: {python: "routes.handlers.shop:cancel"}
    env: *home
    fallback: human_agent

  - id: refund_order
    kind: tool
    group: orders
    description: Refund a paid order. Use when the customer asks for their money back or wants to return what they received.
    not_for: Questions about the refund policy, or about a refund already requested.
    keywords: [我要退款, 申请退款, 给我退款, 帮我退款, 我要退货, want a refund, refund my order, refund order, want my money back]
    patterns: ['^/refund\b']
    examples:
      - 把钱退给我
      - 收到就是坏的，退钱
      - 订单A1001退款
      - 衣服不合身，我想退掉
      - 跟描述完全不一样，退货退款
      - 这个质量太差，麻烦退了
      - 鞋码买小了，要退
      - I'd like a refund for this
      - It arrived broken, give me back what I paid
      - Please refund A1002
      - These shoes don't fit and I'm sending them back
      - You sent the wrong thing, reimburse me
      - I need to return this item
      - 用了一天就坏了，我要退钱
      - Refund me for the headphones
      - 'Give me a refund, it doesn''t work'
    counterexamples: [退款政策是什么, 退款到账了吗, "What is your refund policy?", "Has my refund been paid yet?"]
    risk: dangerous
    parameters: *one_order
    extract: *order_number
    handler: {python: "routes.handlers.shop:refund"}
    env: *home
    fallback: human_agent

  - id: refund_status
    kind: tool
    group: orders
    description: Report how far a refund has got. Use when the customer has already asked for one and is waiting for the money.
    not_for: Starting a refund, or the rules for returns.
    keywords: [退款进度, 退款状态, refund status]
    priority: 2 # Outranks refund_order when a request has the keywords of both.
    examples:
      - 退的钱到账了吗
      - 上周申请的退款怎么还没收到
      - A1004的退款审核通过没有
      - 退货寄回去了，钱什么时候回来
      - 退款处理到哪一步了
      - Has my refund gone through?
      - I'm still waiting for the money you said you'd return
      - Was the refund for A1004 approved?
      - I sent the item back last week, where is my money?
      - Any news on the refund I requested?
    parameters: *one_order
    extract: *order_number
    risk: read
    handler: {python: "routes.handlers.shop:refund_status"}
    env: *home
    fallback: human_agent

  - id: change_address
    kind: tool
    group: orders
    description: Change where an order is delivered. Use when the customer has moved or gave a wrong address.
    not_for: Finding out where a parcel is.
    keywords: [修改收货地址, 改收货地址, 改地址, change my address, change the delivery address, change the shipping address]
    examples:
      - 地址填错了，帮我换一个
      - 这单改寄到公司
      - 我搬家了，送到新家去
      - A1003的门牌号写错了，要更正
      - 收货地点换成杭州市文一路8号
      - I typed the wrong street on my order
      - Send it to my office instead
      - I've moved, deliver it to my new place
      - Redirect A1003 to 12 Mill Lane
      - Please correct the postcode on my delivery
      - 换个地方送
      - Have it shipped to my parents' house instead
    counterexamples: [你们店的地址在哪, "What is the shop's address?"]
    risk: write
    parameters:
      type: object
      required: [order_id, address]
      properties:
        order_id: {type: string, title: 订单号, description: "The order number, such as A1001."}
        address: {type: string, title: 新地址, description: The whole new address.}
    extract: *order_number
    handler: {python: "routes.handlers.shop:change_address"}
    env: *home
    fallback: human_agent

  - id: issue_invoice
    kind: tool
    group: orders
    description: Issue an invoice for a paid order. Use when the customer needs an invoice or a receipt, often for expenses.
    not_for: Checking what an order cost.
    keywords: [开发票, 开张发票, 开具发票, 补开发票, issue an invoice, need an invoice]
    examples:
      - 这单要报销，给我一张发票
      - A1001开个电子票
      - 发票抬头写我们公司
      - 需要增值税专用发票
      - 麻烦出一张收据
      - Can I get a receipt for my expenses?
      - Send me the invoice for A1002
      - Make out a VAT invoice to my company
      - Our accountant wants a bill for this purchase
      - I'd like a tax receipt for that order
      - 之前的订单忘了要发票，帮我补一张
      - 可以给我开电子发票吗
      - 去年的单子还能开票吗
      - My employer is asking for an invoice
    risk: write
    parameters: *one_order
    extract: *order_number
    fallback: human_agent
    counterexamples: [不需要开发票]
