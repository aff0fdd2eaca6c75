routes:
  - id: view_bill
    description: Show the statement balance, minimum payment and due date.
    keywords: [statement balance, due date, 查账单, 还款日]
    examples:
      - How much is my bill this month?
      - When is my payment due?
      - 查一下本期账单
      - 这个月最低还款是多少
    risk: read

  - id: pay_bill
    description: 从绑定的银行账户向信用卡还一笔款。
    keywords: [pay my bill, make a payment, 还款, 还信用卡]
    examples:
      - Pay my credit card bill
      - Make a $200 payment from checking
      - 我要还信用卡
      - 把本期账单全额还清
    risk: dangerous

  - id: list_transactions
    description: List or search purchases and refunds on the card.
    keywords: [transactions, recent charges, 交易明细, 消费记录]
    examples:
      - Show my recent transactions
      - What did I spend on groceries last week?
      - 查一下最近的消费记录
      - 昨天刷了哪几笔
    risk: read

  - id: dispute_charge
    description: 对错误或非本人的交易提出争议，申请退回款项。
    keywords: [dispute, chargeback, 争议交易, 拒付]
    examples:
      - I want to dispute a charge
      - I was billed twice for the same order
      - 这笔消费不是我刷的
      - 我要对一笔交易申请拒付
    risk: write

  - id: freeze_card
    description: Temporarily lock the card so that nobody can use it.
    keywords: [freeze card, lock card, 冻结卡片, 锁卡]
    examples:
      - Freeze my card
      - Lock my Visa, I can't find it
      - 帮我冻结信用卡
      - 卡找不到了，先锁一下
    risk: dangerous

  - id: unfreeze_card
    description: 解除临时冻结，恢复用卡。
    keywords: [unfreeze, unlock card, 解冻, 解锁卡片]
    examples:
      - Unfreeze my card
      - I found my card, please unlock it
      - 帮我解冻信用卡
      - 卡找到了，恢复使用
    risk: write

  - id: card_status
    description: Show whether the card is active, frozen or expired.
    keywords: [card status, 卡片状态]
    examples:
      - Is my card active?
      - Check whether my card is frozen
      - 查询卡片状态
      - 我的卡现在能正常用吗
    risk: read

  - id: enable_autopay
    description: Set up automatic monthly payment of the bill.
    keywords: [set up autopay, turn on autopay, 开通自动还款, 设置自动还款]
    examples:
      - Set up autopay
      - Pay my full balance automatically every month
      - 开通自动还款
      - 设置每月从储蓄卡自动扣款
    risk: write

  - id: disable_autopay
    description: 关闭每月自动还款。
    keywords: [turn off autopay, cancel autopay, 关闭自动还款, 取消自动还款]
    examples:
      - Turn off autopay
      - Cancel my automatic payments
      - 关闭自动还款
      - 以后不要自动扣款了
    risk: write

  - id: autopay_status
    description: Show whether autopay is on, and its account and amount setting.
    keywords: [autopay status, autopay settings, 自动还款状态]
    examples:
      - Do I have autopay on?
      - Which account does my autopay use?
      - 我开通自动还款了吗
      - 查看自动还款的设置
    risk: read

  - id: check_limit
    description: 查询信用额度和剩余可用额度。
    keywords: [credit limit, available credit, 查额度, 可用额度]
    examples:
      - What's my credit limit?
      - How much available credit do I have?
      - 我的额度是多少
      - 这张卡还能刷多少
    risk: read

  - id: increase_limit
    description: Apply for a higher credit limit, temporary or permanent.
    keywords: [raise my limit, limit increase, 提额, 临时额度]
    examples:
      - Raise my credit limit
      - I'd like a temporary limit increase for a trip
      - 我想申请提额
      - 把额度调到五万
    risk: write

  - id: check_points
    description: Show my reward points and when they expire.
    keywords: [points balance, my rewards, 查积分, 积分余额]
    examples:
      - How many points do I have?
      - When do my rewards expire?
      - 查一下我的积分
      - 有多少积分快过期了
    risk: read

  - id: redeem_points
    description: 用积分兑换礼品、里程或现金。
    keywords: [redeem, use my points, 积分兑换, 兑换积分]
    examples:
      - Redeem my points for cash back
      - Use my points for a gift card
      - 我要用积分兑换礼品
      - 把积分换成航空里程
    risk: write

  - id: create_installment
    description: 把账单或单笔消费转为分期偿还。
    keywords: [installment plan, pay over time, 办分期, 账单分期]
    examples:
      - Split this purchase into monthly installments
      - Put my balance on a 12 month plan
      - 我要办账单分期
      - 这笔消费分六期
    risk: write

  - id: track_card_delivery
    description: Track a new or replacement card that is in the mail.
    keywords: [card delivery, track my card, 寄卡进度, 卡片物流]
    examples:
      - Where is my new card?
      - Has my replacement card shipped?
      - 我的新卡寄到哪了
      - 查一下寄卡的快递单号
    risk: read
