routes:
- id: renew_loan
  description: Renew a borrowed book.
  keywords: [renew, 续借]
  examples: [Renew my book, Can I keep it longer, 我要续借, 这本书再借一阵]
  risk: write
  parameters:
    type: object
    required: [barcode]
    properties:
      barcode: {type: string, pattern: '^B\d{7}$', description: Barcode of the book}
      weeks: {type: integer, description: Weeks to add}
- id: book_study_room
  description: 预约自习室。
  keywords: [study room, 自习室]
  examples: [Book a study room, Reserve a place to study, 预约自习室, 订个研讨间]
  risk: write
  parameters:
    type: object
    required: [date, start, duration]
    properties:
      date: {type: string, format: date, description: Day}
      start: {type: string, format: time, description: Start time}
      duration: {type: string, format: duration, description: How long}
- id: pay_fine
  description: Pay an overdue fine.
  keywords: [pay fine, 交罚款]
  examples: [Pay my fine, Settle my late fees, 交罚款, 把滞纳金付了]
  risk: write
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Amount to pay}
- id: print_document
  description: 打印文件。
  keywords: [print, 打印]
  examples: [Print my file, I need some printouts, 帮我打印, 打印这份文件]
  risk: write
  parameters:
    type: object
    required: [copies]
    properties:
      copies: {type: integer, description: Number of copies}
      colour: {type: boolean, description: Print in colour 彩色}
      paper:
        type: string
        enum: [A4, A3]
        description: Paper size
- id: scan_pages
  description: Scan a range of pages.
  keywords: [scan, 扫描]
  examples: [Scan some pages, Scan a chapter for me, 扫描几页, 帮我扫描这本书]
  risk: write
  parameters:
    type: object
    required: [first_page, last_page]
    properties:
      first_page: {type: integer, description: First page}
      last_page: {type: integer, description: Last page}
      email: {type: string, format: email, description: Where to send the scan}
- id: search_catalogue
  description: 按出版年份和语言查书。
  keywords: [catalogue, 查书]
  examples: [Find books, Search the catalogue, 帮我查书, 找找馆藏]
  risk: read
  parameters:
    type: object
    required: []
    properties:
      year_from: {type: integer, description: Earliest year of publication}
      year_to: {type: integer, description: Latest year of publication}
      language:
        type: string
        enum: [english, chinese, french]
        description: Language
  synonyms:
    language:
      english: [英文]
      chinese: [中文]
      french: [法文]
- id: transfer_book
  description: Move a book between branches.
  keywords: [transfer, 调书]
  examples: [Transfer a book to my branch, Send it to another branch, 帮我调书, 把书调到别的馆]
  risk: write
  parameters:
    type: object
    required: [from_branch, to_branch]
    properties:
      from_branch:
        type: string
        enum: [central, east, west]
        description: Branch that has it
      to_branch:
        type: string
        enum: [central, east, west]
        description: Branch to send it to
  synonyms:
    from_branch:
      central: [总馆]
      east: [东馆]
      west: [西馆]
    to_branch:
      central: [总馆]
      east: [东馆]
      west: [西馆]
- id: report_lost_card
  description: 挂失借书证。
  keywords: [lost card, 挂失]
  examples: [I lost my library card, Block my card, 借书证丢了, 挂失读者证]
  risk: dangerous
  parameters:
    type: object
    required: [card_number]
    properties:
      card_number: {type: string, pattern: '^\d{9}$', description: Card number}
- id: pause_holds
  description: Pause holds until a day.
  keywords: [pause holds, 暂停预约]
  examples: [Pause my holds, Freeze my reservations, 暂停预约, 先冻结我的预约]
  risk: write
  parameters:
    type: object
    required: [until]
    properties:
      until: {type: string, format: date, description: Last day of the pause}
- id: list_loans
  description: 我借了哪些书。
  keywords: [my loans, 在借]
  examples: [What do I have out, 我借了哪些书]
  risk: read
- id: show_fines
  description: Show fines owed.
  keywords: [owe, 欠费]
  examples: [How much do I owe, 我欠了多少钱]
  risk: read
- id: opening_hours
  description: 开馆时间。
  keywords: [opening hours, 开馆]
  examples: [When are you open, 几点闭馆]
  risk: read
- id: events
  description: Upcoming events.
  keywords: [events, 活动]
  examples: [Any talks coming up, 最近有什么活动]
  risk: read
- id: wifi
  description: 无线网络。
  keywords: [wifi, 无线网]
  examples: [How do I get online, 怎么连无线网]
  risk: read
- id: donate_books
  description: How to donate books.
  keywords: [donate, 捐书]
  examples: [Can I donate books, 我想捐书]
  risk: read
- id: close_account
  description: 注销读者账户。
  keywords: [close account, 注销]
  examples: [Close my account, 注销我的账户]
  risk: dangerous
