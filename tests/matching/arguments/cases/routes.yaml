# Routes from several domains, with plain schemas. Model-written.
settings: {encoder: none, timezone: Asia/Shanghai}
routes:
  - id: transfer
    description: Move money between my accounts.
    risk: dangerous
    parameters:
      required: [amount]
      properties:
        amount: {type: number, description: How much to move}
        from_account: {enum: [checking, savings, credit]}
        to_account: {enum: [checking, savings, credit]}
    synonyms:
      from_account: &accounts {checking: [活期], savings: [储蓄, 定期], credit: [信用卡]}
      to_account: *accounts
  - id: pay
    description: Pay someone.
    risk: dangerous
    extract: {amount: '(\d+)'}
  - id: tip
    description: Add a tip.
    risk: write
    parameters: {required: [amount], properties: {amount: {type: integer}}}
    extract: {amount: '(\d+)'}
  - id: donate
    description: Give to a charity.
    risk: write
    parameters:
      required: [amount]
      properties: {amount: {type: number}, currency: {enum: [USD, EUR, CNY], default: EUR}}
  - id: limit
    description: Change a card's daily spending limit.
    risk: write
    parameters:
      required: [new_limit]
      properties:
        old_limit: {type: number, description: The limit today}
        new_limit: {type: number, description: The limit to set}
        card: {type: string, pattern: '^\d{4}$', description: Last four digits of the card}
  - id: hotel
    description: Book a hotel room.
    risk: write
    parameters:
      required: [check_in, check_out]
      properties:
        check_in: {type: string, format: date}
        check_out: {type: string, format: date}
        adults: {type: integer, description: Number of adults 大人}
        children: {type: integer, description: Number of children 小孩}
        breakfast: {type: boolean, description: 是否含早餐}
  - id: table
    description: Reserve a table at the restaurant.
    risk: write
    parameters:
      required: [party_size, date, time]
      properties:
        party_size: {type: integer, description: Number of people}
        date: {type: string, format: date}
        time: {type: string, format: time}
        outdoor: {type: boolean, description: 是否坐户外}
  - id: flight
    description: Search for flights.
    parameters:
      required: [origin, destination]
      properties:
        origin: {type: string, pattern: '^[A-Z]{3}$'}
        destination: {type: string, pattern: '^[A-Z]{3}$'}
        date: {type: string, description: 'Day of travel, as MM/DD/YYYY'}
        cabin: {enum: [economy, premium_economy, business]}
        max_price: {type: number, description: Highest fare in USD}
        bags: {type: integer, description: 托运行李件数}
  - id: remind
    description: Set a reminder.
    risk: write
    parameters: {required: [when], properties: {when: {type: string, format: date-time}}}
  - id: room
    description: Reserve a study room.
    risk: write
    parameters:
      required: [start, end]
      properties:
        start: {type: string, format: time}
        end: {type: string, format: time}
        room: {type: integer, description: 房间号}
  - id: visit
    description: Book or move an appointment.
    risk: write
    parameters:
      required: [day]
      properties:
        day: {type: string, format: date}
        at: {type: string, format: time}
        lasting: {type: string, format: duration}
  - id: statement
    description: Export past transactions.
    parameters:
      required: [since, until]
      properties:
        since: {type: string, format: date}
        until: {type: string, format: date}
        min_amount: {type: number}
        max_amount: {type: number}
  - id: oven
    description: Heat the oven.
    risk: write
    parameters:
      required: [temperature]
      properties:
        temperature: {type: integer, description: Degrees Celsius}
        minutes: {type: integer}
  - id: volume
    description: Set the speaker volume.
    risk: write
    parameters: {required: [level], properties: {level: {type: integer, minimum: 0, maximum: 100}}}
  - id: stock
    description: Order stock for the shop.
    risk: write
    parameters:
      required: [quantity]
      properties:
        quantity: {type: integer}
        unit_price: {type: number}
        skus: {type: array, items: {type: string, pattern: '^SKU-\d{3}$'}}
        discount: {type: number, minimum: 0, maximum: 1}
  - id: park
    description: Pay for parking.
    risk: write
    parameters:
      required: [duration]
      properties:
        duration: {type: string, format: duration}
        phone: {type: string, pattern: '^1\d{10}$'}
  - id: invite
    description: Invite people to a course.
    risk: write
    parameters:
      required: [emails]
      properties:
        emails: {type: array, items: {type: string, format: email}}
        days: {type: array, items: {enum: [Monday, Tuesday, Friday]}}
        link: {type: string, format: uri}
        seats: {type: array, items: {type: integer}}
  - id: autopay
    description: Turn automatic payment on or off.
    risk: write
    parameters: {required: [enabled], properties: {enabled: {type: boolean}}}
  - id: purge
    description: Delete a backup.
    keywords: [delete, 删除]
    risk: dangerous
    parameters: {required: [backup], properties: {backup: {type: string, pattern: '^bk-\d+$'}}}
  - id: migrate
    description: Run the database migrations.
    risk: dangerous
    parameters:
      properties:
        environment: {enum: [prod, staging], default: staging, description: 目标环境}
        dry_run: {type: boolean, default: false}
    synonyms: {dry_run: {true: [rehearse, 演练]}}
