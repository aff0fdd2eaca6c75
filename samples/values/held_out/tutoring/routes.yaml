routes:
- id: book_lesson
  description: Book a lesson with a tutor.
  keywords: [book a lesson, 约课]
  examples: [Book a lesson, I need a tutor, 我要约课, 帮孩子约一节课]
  risk: write
  parameters:
    type: object
    required: [subject, date, time]
    properties:
      subject:
        type: string
        enum: [maths, physics, english]
        description: Subject
      date: {type: string, format: date, description: Day}
      time: {type: string, format: time, description: Start time}
      online: {type: boolean, description: Held online 线上}
  synonyms:
    subject:
      maths: [math, 数学]
      physics: [物理]
      english: [英语]
- id: move_lesson
  description: 调整上课时间。
  keywords: [move lesson, 调课]
  examples: [Move my lesson, Change the lesson time, 我要调课, 上课时间改一下]
  risk: write
  parameters:
    type: object
    required: [old_time, new_time]
    properties:
      old_time: {type: string, format: time, description: Time it is booked for}
      new_time: {type: string, format: time, description: Time to move it to}
- id: buy_package
  description: Buy a package of lessons.
  keywords: [package, 课时包]
  examples: [Buy a lesson package, I want more lessons, 买课时包, 续几节课]
  risk: write
  parameters:
    type: object
    required: [lessons]
    properties:
      lessons: {type: integer, description: Number of lessons}
      coupon: {type: string, pattern: '^[A-Z]{4}\d{2}$', description: Coupon code}
- id: record_score
  description: 登记考试成绩。
  keywords: [score, 成绩]
  examples: [Record a test score, Log my result, 登记成绩, 记一下分数]
  risk: write
  parameters:
    type: object
    required: [score]
    properties:
      score: {type: number, description: Points scored}
      subject:
        type: string
        enum: [maths, physics, english]
        description: Subject
  synonyms:
    subject:
      maths: [math, 数学]
      physics: [物理]
      english: [英语]
- id: find_tutor
  description: Find tutors by price and experience.
  keywords: [find tutor, 找老师]
  examples: [Find me a tutor, Which tutors are there, 帮我找老师, 有哪些老师]
  risk: read
  parameters:
    type: object
    required: []
    properties:
      max_rate: {type: number, description: Highest hourly price}
      min_years: {type: integer, description: Least years of experience}
- id: request_leave
  description: 请假。
  keywords: [absent, 请假]
  examples: [He'll be absent, We need time off, 我要请假, 孩子来不了]
  risk: write
  parameters:
    type: object
    required: [first_day, last_day]
    properties:
      first_day: {type: string, format: date, description: First day away}
      last_day: {type: string, format: date, description: Last day away}
- id: request_refund
  description: Refund unused tuition.
  keywords: [refund, 退费]
  examples: [I want a refund, Give back my tuition, 我要退费, 学费退给我]
  risk: dangerous
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Amount to refund}
- id: send_report
  description: 把学习报告发到邮箱。
  keywords: [report, 学习报告]
  examples: [Email the progress report, Send me the report, 发学习报告, 报告发我邮箱]
  risk: read
  parameters:
    type: object
    required: [emails]
    properties:
      emails:
        type: array
        items: {type: string, format: email}
        description: Addresses
- id: set_reminder
  description: Set how long before a lesson to remind.
  keywords: [remind, 提醒]
  examples: [Remind me before class, Set a lesson reminder, 上课前提醒我, 设置提醒]
  risk: write
  parameters:
    type: object
    required: [lead_time]
    properties:
      lead_time: {type: string, format: duration, description: How long before}
- id: timetable
  description: 查看课表。
  keywords: [timetable, 课表]
  examples: [Show my timetable, 看下课表]
  risk: read
- id: lessons_left
  description: Lessons remaining.
  keywords: [lessons left, 剩余课时]
  examples: [How many lessons are left, 还剩多少课时]
  risk: read
- id: homework
  description: 查看作业。
  keywords: [homework, 作业]
  examples: [What's the homework, 今天有什么作业]
  risk: read
- id: campus_address
  description: Where the campus is.
  keywords: [campus, 校区]
  examples: [Where is the campus, 校区在哪]
  risk: read
- id: free_trial
  description: 申请试听。
  keywords: [trial, 试听]
  examples: [Can I get a free trial, 我想试听]
  risk: write
- id: holidays
  description: Term dates.
  keywords: [holidays, 放假]
  examples: [When are the holidays, 什么时候放假]
  risk: read
- id: withdraw
  description: 办理退学。
  keywords: [withdraw, 退学]
  examples: [Withdraw my child, 办理退学]
  risk: dangerous
