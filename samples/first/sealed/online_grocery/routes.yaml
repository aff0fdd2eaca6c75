routes:
  - id: search_product
    description: Look up a product and show its price and whether it is in stock.
    keywords: [in stock, price, 有货, 多少钱]
    examples:
      - Do you sell oat milk?
      - What's the price of avocados?
      - 有没有新鲜草莓
      - 鸡蛋多少钱一盒
    risk: read

  - id: view_cart
    description: 查看购物车里的商品和合计金额。
    keywords: [view cart, cart total, 查看购物车]
    examples:
      - Show my cart
      - What's my basket total?
      - 看一下购物车
      - 购物车里一共多少钱
    risk: read

  - id: add_to_cart
    description: Put a product in the shopping cart.
    keywords: [add to cart, add to basket, 加入购物车, 加购]
    examples:
      - Add milk to my cart
      - Put some bananas in the basket
      - 把西红柿加入购物车
      - 帮我加一盒鸡蛋
    risk: write

  - id: remove_from_cart
    description: 把某件商品从购物车里移除。
    keywords: [remove, take out, 移出购物车, 删掉]
    examples:
      - Remove the bread from my cart
      - Take the apples out of my basket
      - 把牛奶移出购物车
      - 删掉购物车里的薯片
    risk: write

  - id: place_order
    description: Check out the cart and pay with the saved card.
    keywords: [checkout, place order, 下单, 结算]
    examples:
      - Place my order
      - I'm ready to check out
      - 帮我下单
      - 购物车结算一下
    risk: write

  - id: cancel_order
    description: Cancel a whole order that has not been delivered yet. This cannot be undone.
    keywords: [cancel order, cancel delivery, 取消订单]
    examples:
      - Cancel my order
      - I don't want today's delivery, please cancel it
      - 取消订单
      - 刚才那单我不要了
    risk: dangerous

  - id: track_order
    description: 查询当前订单的状态和配送进度。
    keywords: [track, order status, 配送进度, 到哪了]
    examples:
      - Where is my order?
      - Track my delivery
      - 我的订单到哪了
      - 查一下配送进度
    risk: read

  - id: order_history
    description: Show past orders and their receipts.
    keywords: [order history, receipt, 历史订单, 购买记录]
    examples:
      - Show my order history
      - What did I buy last week?
      - 查看历史订单
      - 我上次买了些什么
    risk: read

  - id: delivery_slots
    description: 查询还有哪些配送时段可选。
    keywords: [delivery slots, delivery times, 配送时段]
    examples:
      - What delivery slots are available?
      - Do you have any delivery times tomorrow?
      - 还有哪些配送时段
      - 明天最早几点能送
    risk: read

  - id: reschedule_delivery
    description: Move the delivery of an existing order to another day or time.
    keywords: [reschedule, change delivery time, 改配送时间, 改期]
    examples:
      - Reschedule my delivery
      - Move my order to Saturday morning
      - 我要改配送时间
      - 把订单改到明天下午送
    risk: write

  - id: request_refund
    description: 为已送达订单里损坏、变质或漏送的商品申请退款。
    keywords: [refund, money back, 申请退款, 退钱]
    examples:
      - I want a refund for the broken eggs
      - An item was missing, I'd like my money back
      - 我要申请退款
      - 水果是烂的，给我退钱
    risk: write

  - id: refund_status
    description: Tell whether a refund has been approved and paid.
    keywords: [refund status, 退款进度, 到账]
    examples:
      - Check my refund status
      - Has my refund been paid yet?
      - 查询退款进度
      - 退款到账了吗
    risk: read

  - id: pause_weekly_box
    description: Pause the weekly fruit and vegetable box subscription.
    keywords: [pause, skip box, 暂停菜箱, 暂停订购]
    examples:
      - Pause my weekly box
      - Skip the veg box while I'm away
      - 暂停每周菜箱
      - 我要出差，蔬菜箱先停一下
    risk: write

  - id: resume_weekly_box
    description: 恢复已暂停的每周蔬果箱配送。
    keywords: [resume, restart box, 恢复菜箱, 恢复订购]
    examples:
      - Resume my weekly box
      - I'm back, restart the veg box
      - 恢复每周菜箱
      - 我回来了，蔬菜箱继续送
    risk: write

  - id: list_offers
    description: Show current deals and the coupons available to the customer.
    keywords: [deals, offers, 特价, 优惠活动]
    examples:
      - What deals are on this week?
      - Do I have any coupons?
      - 今天有什么特价
      - 我有哪些优惠券
    risk: read

  - id: apply_coupon
    description: 在当前购物车上使用优惠券或优惠码。
    keywords: [apply coupon, promo code, 使用优惠券, 优惠码]
    examples:
      - Apply my coupon
      - I want to use a promo code
      - 帮我使用优惠券
      - 我要输入优惠码
    risk: write
