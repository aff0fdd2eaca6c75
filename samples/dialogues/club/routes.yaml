# Model-written, as are the dialogues beside it.
routes:
  - id: move_credits
    description: Move credits from one wallet to another.
    keywords: [transfer, 转]
    examples: [Shift some credits over, 把点数挪一些过去]
    risk: dangerous
    parameters:
      type: object
      required: [from_wallet, to_wallet, credits]
      properties:
        from_wallet: {enum: [personal, family, team], description: Wallet to take them from}
        to_wallet: {enum: [personal, family, team], description: Wallet that receives them}
        credits: {type: integer, description: How many credits}
  - id: wallet_balance
    description: 查询钱包里还有多少点数。
    keywords: [balance, 余额]
    examples: [How many credits do I have?, 我还有多少点]
    parameters:
      type: object
      properties:
        wallet: {enum: [personal, family, team], description: 钱包}
  - id: freeze_membership
    description: Pause a membership between two days.
    keywords: [freeze, pause, 停卡]
    examples: [Put my membership on hold, 会员卡先暂停一段时间]
    risk: write
    parameters:
      type: object
      required: [start_date, end_date]
      properties:
        start_date: {type: string, format: date, description: First day of the pause}
        end_date: {type: string, format: date, description: Last day of the pause}
  - id: reserve_court
    description: 预订一块球场。
    keywords: [reserve, 订场]
    examples: [Get me a tennis court, 我想订个羽毛球场]
    risk: write
    parameters:
      type: object
      required: [sport, at, length]
      properties:
        sport: {enum: [tennis, squash, badminton], description: 项目}
        at: {type: string, format: time, description: 开始时间}
        length: {type: string, format: duration, description: 时长}
        players: {type: integer, description: Number of players}
    synonyms: {sport: {tennis: [网球], squash: [壁球], badminton: [羽毛球]}}
  - id: free_courts
    description: Show which courts are free.
    keywords: [free, available, 空场]
    examples: [Is anything open tonight?, 还有场地吗]
  - id: class_details
    description: Show the coach and the time of a class.
    keywords: [coach, 教练]
    examples: [Who teaches that class?, 这节课谁上]
    parameters:
      type: object
      required: [code]
      properties:
        code: {type: string, pattern: '^CL\d{3}$', description: Class code}
  - id: join_class
    description: Sign up for a class.
    keywords: [sign up, join, 报名]
    examples: [Put my name down for yoga, 我要参加这门课]
    risk: write
    parameters:
      type: object
      required: [class_code]
      properties:
        class_code: {type: string, pattern: '^CL\d{3}$', description: Class code}
  - id: report_fault
    description: Report broken equipment.
    keywords: [report, 报修]
    examples: [Something needs repairing, 有器材要修]
    risk: write
    parameters:
      type: object
      required: [description]
      properties:
        description: {type: string, description: What is wrong}
  - id: add_guest
    description: 登记一位访客。
    keywords: [guest, 访客]
    examples: [I'm bringing a friend, 我带个朋友来]
    risk: write
    parameters:
      type: object
      required: [guest_name]
      properties:
        guest_name: {type: string, description: 访客姓名}
