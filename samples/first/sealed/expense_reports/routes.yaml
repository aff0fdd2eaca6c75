routes:
  - id: add_expense
    description: Record a new expense that I paid for.
    keywords: [add an expense, log an expense, 记一笔, 添加费用]
    examples:
      - Add an expense for my taxi ride
      - Log yesterday's client lunch
      - 记一笔打车费
      - 添加一条住宿费用
    risk: write

  - id: delete_expense
    description: 永久删除一条已记录的费用。
    keywords: [delete expense, remove the expense, 删除费用, 删掉这笔]
    examples:
      - Delete the parking expense
      - Remove the duplicate hotel entry
      - 删除昨天那条餐费
      - 这笔记错了，删掉
    risk: dangerous

  - id: list_expenses
    description: Show the expenses I have recorded and their total.
    keywords: [my expenses, expense list, 费用明细, 我的费用]
    examples:
      - Show my expenses for this month
      - How much have I logged for meals?
      - 看一下我的费用明细
      - 这个月我记了哪些费用
    risk: read

  - id: attach_receipt
    description: 给已有的费用上传发票或收据。
    keywords: [attach receipt, upload receipt, 上传发票, 补发票]
    examples:
      - Attach this receipt to the hotel expense
      - Upload the receipt for Monday's dinner
      - 给这笔打车费上传发票
      - 补一张住宿的发票
    risk: write

  - id: submit_report
    description: Send an expense report to my manager for approval.
    keywords: [submit report, submit my expenses, 提交报销, 送审]
    examples:
      - Submit my March expense report
      - Send the trip report for approval
      - 提交这个月的报销单
      - 把出差的单子送审
    risk: write

  - id: withdraw_report
    description: 撤回已提交、尚在审批中的报销单。
    keywords: [withdraw, recall report, 撤回报销, 撤单]
    examples:
      - Withdraw the report I just submitted
      - Recall my travel expense report
      - 撤回昨天提交的报销单
      - 这张报销单我要撤单
    risk: write

  - id: report_status
    description: Show whether an expense report is approved, rejected or waiting, and with whom.
    keywords: [report status, approved, 审批进度, 批了吗]
    examples:
      - Has my report been approved?
      - Why was my expense report rejected?
      - 查一下报销单的审批进度
      - 我的报销批了吗
    risk: read

  - id: payment_status
    description: 查询报销款的打款时间和到账金额。
    keywords: [payment date, reimbursed, 到账, 打款]
    examples:
      - When will I be reimbursed?
      - Show my last reimbursement payment
      - 报销款什么时候到账
      - 上个月的报销打款了吗
    risk: read

  - id: expense_policy
    description: Look up what the company allows me to claim and up to how much.
    keywords: [policy, per diem, 报销标准, 报销制度]
    examples:
      - What's the policy on business class flights?
      - What is the per diem for London?
      - 出差住宿的报销标准是多少
      - 加班打车能报吗
    risk: read

  - id: request_advance
    description: 申请出差借款或备用金。
    keywords: [cash advance, request an advance, 备用金, 申请借款]
    examples:
      - Request a cash advance for my trip
      - I need an advance for the trade show
      - 申请一笔备用金
      - 下周出差，帮我申请借款
    risk: write

  - id: freeze_card
    description: Freeze my corporate card so that it cannot be charged.
    keywords: [freeze card, lock my card, 冻结, 锁卡]
    examples:
      - Freeze my corporate card
      - Lock my card, I've lost it
      - 冻结我的公司卡
      - 商务卡丢了，帮我锁卡
    risk: write

  - id: unfreeze_card
    description: 解冻公司卡，恢复使用。
    keywords: [unfreeze, unlock my card, 解冻, 解锁]
    examples:
      - Unfreeze my corporate card
      - Unlock my card, I found it
      - 解冻我的公司卡
      - 卡找到了，帮我解锁
    risk: write

  - id: card_status
    description: Show my corporate card's limit, available credit and whether it is frozen.
    keywords: [card status, card limit, 卡状态, 额度]
    examples:
      - Is my corporate card active?
      - What's my card limit?
      - 我的公司卡现在是什么状态
      - 商务卡还剩多少额度
    risk: read

  - id: card_transactions
    description: 查看公司卡的刷卡记录。
    keywords: [card transactions, card statement, 刷卡记录, 卡账单]
    examples:
      - Show my recent card transactions
      - What was charged to my corporate card last week?
      - 查一下公司卡的刷卡记录
      - 看看上个月的商务卡账单
    risk: read

  - id: change_bank_account
    description: Change the bank account that my reimbursements are paid into.
    keywords: [change bank account, update bank details, 修改收款账户, 换收款卡]
    examples:
      - Change my bank account for reimbursements
      - Update my direct deposit details
      - 修改我的收款账户
      - 报销的收款卡换成另一张
    risk: dangerous

  - id: billing_details
    description: 查看开发票要用的公司抬头、税号和地址。
    keywords: [billing details, tax ID, 发票抬头, 税号]
    examples:
      - What are the company's billing details?
      - Show our tax ID for an invoice
      - 公司的发票抬头是什么
      - 查一下公司税号
    risk: read
