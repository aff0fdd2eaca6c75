routes:
  - id: search_products
    kind: tool
    group: shop
    description: Search the catalogue for products and their prices. Use when the customer is looking for something to buy or wants a recommendation.
    not_for: How many of a product are left, or things already ordered.
    keywords: [搜索商品, 商品推荐, search the catalogue]
    examples:
      - 有没有三百块以内的蓝牙耳机
      - 推荐一款适合办公的键盘
      - 你们卖保温杯吗
      - 这个台灯多少钱
      - 想给妈妈挑个礼物
      - Do you sell wireless headphones?
      - Recommend a keyboard for office work
      - I'm looking for a backpack under fifty dollars
      - How much is the desk lamp?
      - Show me some gift ideas
      - 推荐几个好用的电饭煲
      - 运动鞋大概什么价格
      - 有哪些款式的行李箱
      - 送朋友买什么合适
      - 看看你们的显示器
      - 'Do you sell office chairs?'
      - Show me some blenders
      - 'What do your suitcases cost?'
      - 'What would make a good present for a teenager?'
      - 'Do you carry running shoes?'
      - 'Can you recommend a good monitor?'
      - How much are your water bottles?
      - 雨伞一般卖多少钱
    parameters: &product
      type: object
      properties:
        product: {type: string, description: The product's name or kind.}
        task: {type: string, description: "The request, in the user's words."}
    risk: read
    handler: {python: "routes.handlers.shop:find_products"}
    env: &home [ROUTEKIT_HOME, XDG_DATA_HOME, HOME] # Where the sample shop keeps its changes.

  - id: check_stock
    kind: tool
    group: shop
    description: Check how many of a product are in stock. Use when someone asks whether it is available, sold out or coming back.
    not_for: Choosing between products.
    keywords: [查库存, 有现货, 还有货吗, in stock, out of stock, restock, 补货, 有货]
    examples:
      - 这款耳机还剩几个
      - 黑色的卖完了吗
      - 什么时候补货
      - 仓库里还有多少台灯
      - 大号的现在缺货吗
      - How many keyboards are left?
      - Is the black one sold out?
      - When will you restock the flask?
      - Is this still available in a large?
      - Check the inventory for desk lamps
      - 蓝色的有没有货
      - 下一批什么时候到货
      - 'Will you be getting any more in?'
      - 'When is it coming back?'
    parameters: *product
    risk: read
    handler: {python: "routes.handlers.shop:find_products"}
    env: *home

  - id: find_offers
    kind: tool
    group: shop
    description: List current discounts and coupons. Use when the customer asks about promotions or how to pay less.
    not_for: A product's ordinary price.
    keywords: [优惠券, 优惠码, 促销活动, coupon, promo code, discount code, 打折, 搞活动]
    examples:
      - 最近有什么打折的
      - 新用户有优惠吗
      - 双十一有满减吗
      - 能不能便宜一点
      - 会员可以打几折
      - Are there any deals on right now?
      - Do new customers get money off?
      - Is there a Black Friday sale?
      - Do you offer a student discount?
      - Any vouchers I can use?
      - 在哪里领券
      - 店里现在搞什么活动
      - 怎样下单更省钱
      - 'What''s the cheapest way to buy this?'
    risk: read
    handler: {python: "routes.handlers.shop:list_offers"}
    env: *home

  - id: shop_policy
    kind: skill
    group: shop
    description: Explain the shop's rules on returns, delivery, warranty and payment. Use for general questions that concern no particular order.
    not_for: Carrying out a refund or a cancellation.
    keywords: [退款政策, 退货政策, 退换货规则, 保修政策, refund policy, return policy, shipping policy, 包邮, 保修, 七天无理由]
    priority: 2 # A question about the rules must not start a refund.
    examples:
      - 支持七天无理由吗
      - 退货的运费谁出
      - 满多少包邮
      - 保修期是多久
      - 可以用哪些方式付款
      - 一般下单后几天发货
      - How many days do I have to send something back?
      - Who pays the postage on returns?
      - Do you ship abroad, and what does it cost?
      - What does the warranty cover?
      - Which payment methods do you accept?
      - How long do refunds usually take?
      - 偏远地区要加运费吗
      - 能分期或者用信用卡付吗
      - 坏了多久以内可以免费修
      - 'Can I pay by Apple Pay or credit card?'
      - 'Do you take cash on delivery?'
    risk: read
    parameters:
      type: object
      properties:
        task: {type: string, description: "The request, in the user's words."}
    handler: {python: "routes.handlers.documents:policy"}
    on_empty: human_agent
    fallback: search_documents
    fallback_consent: true # Other documents may be out of date.

  - id: reset_password
    kind: tool
    group: account
    description: Send a link for setting a new password. Use when the customer cannot sign in or wants to change their password.
    not_for: Closing the account.
    keywords: [重置密码, 忘记密码, 找回密码, 修改密码, reset my password, forgot my password, change my password]
    examples:
      - 密码想不起来了
      - 登录一直提示密码错误
      - 账号登不上去
      - 我想换个新密码
      - 输错太多次被锁了
      - 不记得登录密码了怎么办
      - I can't sign in
      - It keeps saying my password is wrong
      - I'm locked out of my account
      - Send me a link to set a new password
      - I've lost my login details
    risk: write
    fallback: human_agent
    counterexamples:
      - 想学密码学，从哪入门
      - What is cryptography?
      - Sign me out of my account

  - id: delete_account
    kind: tool
    group: account
    description: Close the customer's account and erase their data for good. Use only when they clearly ask for that.
    not_for: Signing out, cancelling an order, or forgetting one remembered fact.
    keywords: [注销账号, 注销账户, 删除账号, 给我销户, delete my account, close my account]
    examples:
      - 把我的账号永久删掉
      - 我要销户
      - 帮我把这个号注销了
      - 清除我的账户和全部个人资料
      - 以后不用了，请关闭我的账户
      - Erase my profile and all my data
      - Remove my account permanently
      - I'm leaving for good, shut my account down
      - Terminate my account with you
      - Wipe my registration from your system
      - 这个账户不留了，办理销户
      - 我想把自己的账号注销掉
      - 请注销我的账号
    counterexamples: [怎么退出登录, 我不想跟机器人说话, Log me out, I don't want to talk to a bot, 退出账号, 请帮我退出登录的账号, 切换账号, 看看我的账户, 保留我的账号, 我同事以前注销过账号, Show my account, Keep my account, Someone I know deleted their account]
    risk: dangerous
    fallback: human_agent
