routes:
  - id: wallet_balance
    description: 查询钱包余额。
    keywords: [balance, 余额]
    examples: ["Show my wallet balance", "How much money do I have?", "查余额", "钱包里还有多少钱"]
    risk: read
  - id: transactions
    description: List past payments in and out.
    keywords: [transactions, history, 交易记录, 账单]
    examples: ["Show my recent transactions", "What did I spend last week?", "查看交易记录", "这个月的账单"]
    risk: read
  - id: send_money
    description: Send money to another person.
    keywords: [send money, transfer, 转账]
    examples: ["Send $20 to Alex", "I want to transfer money to a friend", "给小李转账", "转200给我妈"]
    risk: dangerous
  - id: request_money
    description: 向别人发起收款。
    keywords: [request money, 收款]
    examples: ["Request $15 from Sam", "Ask Jo to pay me", "向小王收款", "发起一笔50元的收款"]
    risk: write
  - id: add_funds
    description: Move money from the bank into the wallet.
    keywords: [add funds, top up, 充值]
    examples: ["Add funds to my wallet", "Top up $50", "给钱包充值", "从银行卡充100"]
    risk: write
  - id: withdraw_funds
    description: 把钱包里的钱提现到银行卡。
    keywords: [withdraw, cash out, 提现]
    examples: ["Withdraw to my bank", "Cash out $100", "我要提现", "把余额提到银行卡"]
    risk: write
  - id: link_card
    description: Link a bank card to the wallet.
    keywords: [link card, add card, 绑卡]
    examples: ["Link a new card", "Add my Visa", "我要绑卡", "添加一张银行卡"]
    risk: write
  - id: unlink_card
    description: 解绑银行卡。
    keywords: [remove card, unlink, 解绑]
    examples: ["Remove my old card", "Unlink my Mastercard", "解绑银行卡", "删除这张信用卡"]
    risk: dangerous
  - id: list_cards
    description: Show the cards in the wallet and whether each is active or frozen.
    keywords: [my cards, card status, 我的卡]
    examples: ["Show my cards", "Is my card active?", "我绑了哪些卡", "查看卡片状态"]
    risk: read
  - id: freeze_card
    description: Freeze a card so that it cannot be used.
    keywords: [freeze, lock card, 冻结]
    examples: ["Freeze my card", "I lost my card, lock it", "冻结我的卡", "卡丢了，先锁卡"]
    risk: dangerous
  - id: unfreeze_card
    description: 解冻卡片，恢复使用。
    keywords: [unfreeze, unlock card, 解冻]
    examples: ["Unfreeze my card", "Found my card, unlock it", "解冻我的卡", "卡找到了，恢复使用"]
    risk: write
  - id: autopay_on
    description: Set up automatic payment to a merchant.
    keywords: [set up autopay, 开通自动扣款]
    examples: ["Set up autopay for my phone bill", "Pay Netflix automatically", "开通自动扣款", "电费每月自动交"]
    risk: write
  - id: autopay_off
    description: 关闭某个商户的自动扣款。
    keywords: [cancel autopay, 关闭自动扣款, 取消续费]
    examples: ["Cancel autopay", "Stop the recurring payment to Spotify", "关闭自动扣款", "取消视频会员自动续费"]
    risk: write
  - id: exchange_rate
    description: 查询汇率。
    keywords: [exchange rate, 汇率]
    examples: ["What's the euro exchange rate?", "How much is 100 dollars in yen?", "今天美元汇率多少", "一百欧元等于多少人民币"]
    risk: read
  - id: fees_and_limits
    description: Explain fees and payment limits.
    keywords: [fees, limits, 手续费, 限额]
    examples: ["What are your fees?", "What's my daily limit?", "手续费怎么收", "每天限额多少"]
    risk: read
  - id: view_rewards
    description: 查看返现和优惠券。
    keywords: [cashback, coupons, 返现, 优惠券]
    examples: ["Show my cashback", "Do I have any coupons?", "我有多少返现", "看看我的优惠券"]
    risk: read
