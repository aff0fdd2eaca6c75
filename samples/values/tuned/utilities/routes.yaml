routes:
- id: submit_reading
  description: Submit meter readings.
  keywords: [meter reading, 抄表]
  examples: [Submit my meter reading, Here's my reading, 上报抄表读数, 报一下表数]
  risk: write
  parameters:
    type: object
    required: [meter, reading]
    properties:
      meter:
        type: string
        enum: [gas, electricity, water]
        description: Which meter
      reading: {type: integer, description: Number on the meter}
      read_on: {type: string, format: date, description: Day it was read}
  synonyms:
    meter:
      gas: [燃气]
      electricity: [electric, 电表]
      water: [水表]
- id: pay_bill
  description: 缴纳账单。
  keywords: [pay bill, 缴费]
  examples: [Pay my bill, Make a payment, 我要缴费, 交一下电费]
  risk: dangerous
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: 缴费金额}
      account: {type: string, pattern: '^\d{8}$', description: 户号}
- id: payment_plan
  description: Spread a debt over instalments.
  keywords: [instalments, 分期]
  examples: [Set up instalments, Can I pay in parts, 申请分期, 账单分期付]
  risk: write
  parameters:
    type: object
    required: [months]
    properties:
      months: {type: integer, description: Number of months}
      first_payment: {type: string, format: date, description: Day of the first payment}
- id: set_debit_day
  description: 设置每月扣款日。
  keywords: [debit day, 扣款日]
  examples: [Change my direct debit day, Take the money on another day, 改扣款日, 每月换一天扣]
  risk: write
  parameters:
    type: object
    required: [day]
    properties:
      day: {type: integer, description: Day of the month}
- id: usage_alert
  description: Warn when usage passes a level.
  keywords: [usage alert, 用量提醒]
  examples: [Set a usage alert, Warn me about high use, 设置用量提醒, 用多了提醒我]
  risk: write
  parameters:
    type: object
    required: [threshold]
    properties:
      threshold: {type: integer, description: Level in kWh}
      by_sms: {type: boolean, description: Send by SMS 短信}
- id: book_engineer
  description: 预约师傅上门。
  keywords: [engineer, 上门]
  examples: [Send an engineer, Book a repair visit, 约师傅上门, 找人来修]
  risk: write
  parameters:
    type: object
    required: [date, slot]
    properties:
      date: {type: string, format: date, description: 上门日期}
      slot:
        type: string
        enum: [morning, afternoon]
        description: 时段
      phone: {type: string, pattern: '^\d{10,11}$', description: 联系电话}
  synonyms:
    slot:
      morning: [上午]
      afternoon: [下午]
- id: move_home
  description: Tell us about a house move.
  keywords: [moving, 搬家]
  examples: [I'm moving house, We're relocating, 我要搬家, 搬家过户]
  risk: write
  parameters:
    type: object
    required: [move_out, move_in]
    properties:
      move_out: {type: string, format: date, description: Day you leave the old home}
      move_in: {type: string, format: date, description: Day you enter the new home}
- id: report_outage
  description: 报告停电。
  keywords: [power cut, 停电]
  examples: [Report a power cut, The power is out, 家里停电了, 报告停电]
  risk: write
  parameters:
    type: object
    required: [postcode]
    properties:
      postcode: {type: string, pattern: '^\d{5,6}$', description: 邮编}
      lasted: {type: string, format: duration, description: 已经停了多久}
- id: paperless
  description: Turn paperless billing on or off.
  keywords: [paperless, 电子账单]
  examples: [Go paperless, Switch off paperless, 开通电子账单, 关闭电子账单]
  risk: write
  parameters:
    type: object
    required: [enabled]
    properties:
      enabled: {type: boolean, description: On or off}
- id: show_bill
  description: 查看账单。
  keywords: [my bill, 查账单]
  examples: [How much is my bill, 这个月账单多少]
  risk: read
- id: tariffs
  description: Tariffs.
  keywords: [tariffs, 电价]
  examples: [What are your rates, 电价是多少]
  risk: read
- id: usage_history
  description: 用量记录。
  keywords: [usage history, 用量记录]
  examples: [Show my usage history, 看看用量记录]
  risk: read
- id: smart_meter
  description: About smart meters.
  keywords: [smart meter, 智能表]
  examples: [What is a smart meter, 智能表是什么]
  risk: read
- id: contact
  description: 客服电话。
  keywords: [contact, 客服]
  examples: [How do I call you, 客服电话多少]
  risk: read
- id: saving_tips
  description: Saving tips.
  keywords: [tips, 省电]
  examples: [How can I save energy, 怎么省电]
  risk: read
- id: close_account
  description: 销户。
  keywords: [close account, 销户]
  examples: [Close my account, 我要销户]
  risk: dangerous
