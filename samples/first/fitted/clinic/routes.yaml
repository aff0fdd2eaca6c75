routes:
  - id: book_appointment
    description: 预约门诊。
    keywords: [book appointment, 挂号, 预约]
    examples: ["Book an appointment", "I'd like to see a doctor tomorrow", "我要挂号", "预约周三的内科"]
    risk: write
  - id: cancel_appointment
    description: Cancel a booked appointment.
    keywords: [cancel appointment, 退号, 取消预约]
    examples: ["Cancel my appointment", "Please cancel Friday's visit", "取消预约", "帮我把明天的号退了"]
    risk: write
  - id: reschedule_appointment
    description: Move an appointment to another day or time.
    keywords: [reschedule, 改约, 改时间]
    examples: ["Reschedule my appointment", "Can I move my visit to Monday?", "我想改约", "把看诊时间改到下午"]
    risk: write
  - id: my_appointments
    description: 查看已经约好的就诊时间和地点。
    keywords: [my appointments, 我的预约, 挂号记录]
    examples: ["Show my appointments", "When is my next visit?", "查看我的预约", "我挂的是几点的号"]
    risk: read
  - id: refill_prescription
    description: Request a repeat of an existing prescription.
    keywords: [refill, repeat prescription, 续方, 续药]
    examples: ["Refill my prescription", "I need a repeat of my inhaler", "我要续方", "降压药再开一个月"]
    risk: write
  - id: cancel_refill
    description: 撤销已提交的续方申请。
    keywords: [cancel refill, 取消续方]
    examples: ["Cancel my refill", "Withdraw my repeat prescription request", "取消续方", "撤销刚才的开药申请"]
    risk: write
  - id: prescription_status
    description: Tell whether a prescription is approved and ready to collect.
    keywords: [prescription status, ready for pickup, 处方进度]
    examples: ["Is my prescription ready?", "Check the status of my refill", "我的药配好了吗", "查一下处方进度"]
    risk: read
  - id: test_results
    description: 查询化验和检查报告。
    keywords: [results, lab report, 化验单, 检查报告]
    examples: ["Show my test results", "Is my blood work back?", "查看检查报告", "验血结果出来了吗"]
    risk: read
  - id: view_bill
    description: Show charges and the amount owed.
    keywords: [bill, charges, 费用明细]
    examples: ["Show my bill", "How much do I owe?", "查看费用明细", "我还有多少钱没交"]
    risk: read
  - id: pay_bill
    description: 缴纳诊疗费用。
    keywords: [pay, 缴费, 付款]
    examples: ["Pay my bill", "I want to pay for today's visit", "我要缴费", "把检查费付了"]
    risk: dangerous
  - id: share_records
    description: Give another doctor or a relative access to the patient's medical records.
    keywords: [share records, grant access, 授权病历]
    examples: ["Share my records with my cardiologist", "Give my wife access to my chart", "把病历授权给我女儿", "共享病历给外院医生"]
    risk: dangerous
  - id: revoke_records
    description: 收回他人查看病历的权限。
    keywords: [revoke access, stop sharing, 取消授权]
    examples: ["Revoke access to my records", "Stop sharing my chart with Dr. Lee", "取消病历授权", "收回我儿子的查看权限"]
    risk: write
  - id: reminders_on
    description: Turn on text reminders for visits.
    keywords: [turn on reminders, 开启提醒]
    examples: ["Turn on reminders", "Text me before my appointments", "开启就诊提醒", "看病前发短信提醒我"]
    risk: write
  - id: reminders_off
    description: 关闭就诊短信提醒。
    keywords: [turn off reminders, 关闭提醒]
    examples: ["Turn off reminders", "Stop the reminder texts", "关闭就诊提醒", "退订提醒短信"]
    risk: write
  - id: doctor_schedule
    description: 查询医生的出诊时间。
    keywords: [doctor schedule, 出诊, 排班]
    examples: ["Which days is Dr. Patel in?", "Show the doctors' schedule", "王医生哪天出诊", "看一下儿科的排班"]
    risk: read
  - id: clinic_info
    description: Opening hours and address of the clinic.
    keywords: [opening hours, address, 营业时间, 地址]
    examples: ["What are your opening hours?", "Where is the clinic?", "你们几点开门", "诊所地址在哪"]
    risk: read
