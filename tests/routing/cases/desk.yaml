# A bilingual help desk whose routes take arguments. Model-written.
routes:
  - id: track
    description: 查询包裹的运输位置和预计送达时间。Find where a parcel is and when it will arrive.
    keywords: [快递, 物流, 包裹, parcel, track]
    examples: [东西寄到哪儿了, 什么时候能送到, 怎么三天了还没收到货, 卖家寄出了没有,
               where is my package, has it shipped yet, when will my delivery arrive]
    parameters: &order {type: object, required: [order_id], properties: {order_id: {type: string}}}
    extract: {order_id: 'A\d{4}'}
  - id: invoice
    description: 为订单开具电子发票。Issue an invoice or receipt for an order.
    keywords: [发票, invoice]
    examples: [我需要报销凭证, 能开增值税专票吗, send me a receipt, I need a VAT document for my expenses]
    parameters: *order
    extract: {order_id: 'A\d{4}'}
  - id: refund
    description: 为已付款的订单办理退款。Give the customer their money back for a paid order.
    keywords: [退款, 退货, refund]
    examples: [把钱退给我, 这件衣服我要退掉, 帮我办理退钱, I want my money back, please reverse this charge]
    risk: write
    parameters:
      type: object
      required: [order_id]
      properties: {order_id: {type: string}, amount: {type: number, maximum: 5000}}
    extract: {order_id: 'A\d{4}', amount: '\$([\d,.]*\d)|([\d.]+|[一二两三四五六七八九十百千]+) ?(?:元|块)'}
  - id: close_account
    description: 永久注销账号并清除个人数据。Close the customer's account for good and erase their data.
    keywords: [注销, close my account]
    examples: [把我的账号永久删掉, 我要销户, erase my profile permanently, I want my data removed]
    risk: dangerous
  - id: weather
    description: 查询某地的天气预报。Give the forecast for a place.
    keywords: [天气, 下雨, weather, rain]
    examples: [明天要带伞吗, 现在多少度, 周末冷不冷, will it snow tomorrow, how hot is it outside]
    parameters:
      type: object
      required: [city]
      properties:
        city: {enum: [北京, 上海, 杭州, London, Paris, York, New York]}
        day: {type: string}
        unit: {enum: [celsius, fahrenheit], default: celsius}
    extract: {day: '今天|明天|后天|today|tomorrow'}
  - id: flights
    description: 搜索航班。Search for flights between two cities.
    keywords: [机票, 航班, flight]
    examples: [有没有直飞的, I need to fly somewhere]
    parameters:
      type: object
      required: [origin, destination]
      properties:
        origin: {$ref: '#/$defs/city'}
        destination: {$ref: '#/$defs/city'}
        seats: {type: integer, minimum: 1, default: 1}
      $defs: {city: {enum: [北京, 上海, 杭州, London, Paris, Rome]}}
    extract: {seats: '(\w+) (?:seats?|people)|([\d一二两三四五]+)(?:张|个人)'}
  - id: hotel
    description: 查找酒店。Find a hotel to stay at.
    keywords: [酒店, hotel]
    examples: [晚上住哪里, 找个地方住, I need a room for the night]
    parameters:
      type: object
      required: [town, nights]
      properties: {town: {type: string}, nights: {type: integer}}
    extract: {nights: '(\d+) ?(?:nights?|晚)'}
  - id: password
    description: 找回或修改登录密码。Recover or change the sign-in password.
    keywords: [密码, password]
    examples: [我登不上去了, 账号被锁住了, I can't sign in, I'm locked out of my account]
