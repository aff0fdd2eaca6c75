routes:
  - id: leave_balance
    description: Show how many days of leave the employee has left.
    keywords: [leave balance, PTO left, 假期余额]
    examples: ["What's my leave balance?", "How much PTO do I have left?", "查一下假期余额", "我还有几天年假"]
    risk: read
  - id: request_leave
    description: 提交请假申请。
    keywords: [request leave, time off, 请假]
    examples: ["I want to request leave", "Book time off for next Friday", "我要请假", "帮我请两天年假"]
    risk: write
  - id: cancel_leave
    description: Withdraw a leave request, approved or not.
    keywords: [cancel leave, 撤销请假, 取消休假]
    examples: ["Cancel my leave", "Withdraw my vacation request", "撤销请假申请", "取消下周的休假"]
    risk: write
  - id: leave_status
    description: 查询自己的请假申请是否已审批。
    keywords: [leave status, 请假进度, 请假状态]
    examples: ["Was my leave approved?", "Check the status of my leave request", "我的假批了吗", "查询请假进度"]
    risk: read
  - id: get_payslip
    description: Show or send a monthly payslip.
    keywords: [payslip, pay stub, 工资条]
    examples: ["Show my latest payslip", "I need my pay stub for May", "看一下工资条", "上个月的工资明细"]
    risk: read
  - id: next_payday
    description: 查询发薪日期。
    keywords: [payday, pay date, 发薪日]
    examples: ["When is payday?", "What's the next pay date?", "几号发工资", "下个发薪日是哪天"]
    risk: read
  - id: change_bank_account
    description: Change the bank account that salary is paid into.
    keywords: [bank account, direct deposit, 工资卡]
    examples: ["Update my bank account", "Change my direct deposit details", "我要换工资卡", "修改收款银行账号"]
    risk: dangerous
  - id: submit_expense
    description: 提交费用报销单。
    keywords: [submit expense, reimburse, 报销]
    examples: ["Submit an expense claim", "Reimburse my taxi fare", "我要报销", "提交差旅费报销单"]
    risk: write
  - id: withdraw_expense
    description: Withdraw an expense claim that was submitted.
    keywords: [withdraw claim, cancel expense, 撤回报销]
    examples: ["Withdraw my expense claim", "Cancel the expense I just filed", "撤回报销单", "取消昨天的报销申请"]
    risk: write
  - id: expense_status
    description: 查询报销单的审批和打款进度。
    keywords: [claim status, 报销进度]
    examples: ["What's the status of my claim?", "Have my expenses been paid?", "查一下报销进度", "报销款到了吗"]
    risk: read
  - id: join_pension
    description: Enrol in the company pension plan.
    keywords: [join pension, enrol, 加入企业年金]
    examples: ["Enrol me in the pension plan", "I want to join the company pension", "我要加入企业年金", "帮我开通年金"]
    risk: write
  - id: quit_pension
    description: 退出企业年金，停止缴费。
    keywords: [opt out, stop pension, 退出年金]
    examples: ["Opt me out of the pension", "Stop my pension contributions", "退出企业年金", "把年金停了"]
    risk: dangerous
  - id: clock_in
    description: Record the start of the working day.
    keywords: [clock in, 上班打卡, 签到]
    examples: ["Clock me in", "Punch in for today", "上班打卡", "帮我签到"]
    risk: write
  - id: clock_out
    description: 记录下班时间。
    keywords: [clock out, 下班打卡, 签退]
    examples: ["Clock me out", "Punch out now", "下班打卡", "帮我签退"]
    risk: write
  - id: request_certificate
    description: Order a letter that proves employment or income.
    keywords: [employment letter, 在职证明, 收入证明]
    examples: ["I need an employment letter", "Request proof of income", "开一份在职证明", "申请收入证明"]
    risk: write
  - id: public_holidays
    description: 查看公司的节假日放假安排。
    keywords: [public holidays, holiday calendar, 放假安排]
    examples: ["Show the holiday calendar", "When is the next public holiday?", "今年的放假安排", "国庆放几天"]
    risk: read
