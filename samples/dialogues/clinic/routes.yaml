# Model-written, as are the dialogues beside it.
routes:
  - id: show_appointment
    description: Show the details of an appointment.
    keywords: [look up, details, 详情]
    examples: [When is my visit?, 我的号是几点的]
    parameters:
      type: object
      required: [reference]
      properties:
        reference: &reference {type: string, pattern: '^AP\d{4}$', description: Booking reference}
  - id: book_visit
    description: 预约一次门诊。
    keywords: [book, 挂号, 预约]
    examples: [I want to see a doctor, 我想看医生]
    risk: write
    parameters:
      type: object
      required: [department, day, at]
      properties:
        department: &department {enum: [dental, cardiology, dermatology], description: 科室}
        day: {type: string, format: date, description: 就诊日期}
        at: {type: string, format: time, description: 就诊时间}
    synonyms: &departments {department: {dental: [牙科], cardiology: [心内科], dermatology: [皮肤科]}}
  - id: cancel_visit
    description: Cancel an appointment.
    keywords: [cancel, 退号, 取消]
    examples: [I won't make it to my visit, 这个号我不看了]
    risk: write
    parameters: {type: object, required: [reference], properties: {reference: *reference}}
  - id: waiting_time
    description: Show how long the queue of a department is.
    keywords: [queue, 排队]
    examples: [How long is the wait?, 前面还有几个人]
    parameters: {type: object, required: [department], properties: {department: *department}}
    synonyms: *departments
  - id: refill_prescription
    description: Refill a prescription.
    keywords: [refill, 续方]
    examples: [I need more of my tablets, 药吃完了再开一些]
    risk: write
    parameters:
      type: object
      required: [prescription, boxes]
      properties:
        prescription: {type: string, pattern: '^RX-\d{3}$', description: Prescription number}
        boxes: {type: integer, description: How many boxes}
  - id: prescription_info
    description: 查看处方的用法和剩余次数。
    keywords: [dosage, 用法]
    examples: [How often do I take it?, 这个药怎么吃]
  - id: top_up_card
    description: 给就诊卡充值。
    keywords: [top up, 充值]
    examples: [Put money on my patient card, 往卡里存点钱]
    risk: dangerous
    parameters:
      type: object
      required: [amount]
      properties:
        amount: {type: number, description: 金额}
  - id: card_balance
    description: Show the balance of the patient card.
    keywords: [balance, 余额]
    examples: [How much is left on my card?, 卡里还有多少钱]
  - id: send_results
    description: Send test results to an email address.
    keywords: [results, 化验单]
    examples: [Mail me my blood test, 把检查报告发给我]
    risk: write
    parameters:
      type: object
      required: [email]
      properties:
        email: {type: string, format: email, description: Where to send them}
