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
  - id: refill
    description: Request a prescription refill.
    risk: write
    parameters:
      required: [rx]
      properties:
        rx: {type: string, pattern: '^RX\d{6}$', description: 处方号}
        days_supply: {type: integer, description: Days of supply}
        delivery: {type: boolean, description: Deliver to my home}
  - id: vitals
    description: 记录血压和心率。
    risk: write
    parameters:
      required: [systolic, diastolic]
      properties:
        systolic: {type: integer, description: 收缩压（高压）}
        diastolic: {type: integer, description: 舒张压（低压）}
        pulse: {type: integer, description: Heart rate 心率}
  - id: weight
    description: Log my body weight.
    risk: write
    parameters:
      required: [kg]
      properties:
        kg: {type: number}
        date: {type: string, format: date}
  - id: leave
    description: 提交请假申请。
    risk: write
    parameters:
      required: [first_day, last_day]
      properties:
        first_day: {type: string, format: date}
        last_day: {type: string, format: date}
        kind: {enum: [annual, sick, unpaid]}
  - id: trade
    description: Buy shares of a stock.
    risk: dangerous
    parameters:
      required: [ticker, shares]
      properties:
        ticker: {type: string, pattern: '^[A-Z]{1,5}$'}
        shares: {type: integer, description: 股数}
        limit_price: {type: number, description: Highest price per share}
  - id: loan
    description: 计算贷款月供。
    parameters:
      required: [principal, rate, years]
      properties:
        principal: {type: number, description: 贷款金额}
        rate: {type: number, description: Annual interest rate in percent}
        years: {type: integer, description: 贷款年限}
  - id: fx
    description: Convert between currencies.
    parameters:
      required: [amount, from, to]
      properties:
        amount: {type: number}
        from: {enum: [USD, EUR, CNY, JPY]}
        to: {enum: [USD, EUR, CNY, JPY]}
  - id: charge
    description: Charge the car up to a level.
    risk: write
    parameters:
      required: [target]
      properties:
        target: {type: integer, description: Battery level to reach}
        start_at: {type: string, format: time}
  - id: ship
    description: 寄一个包裹。
    risk: write
    parameters:
      required: [weight_kg]
      properties:
        weight_kg: {type: number, description: 重量}
        declared_value: {type: number, description: 保价金额}
        express: {type: boolean, description: 是否加急}
        pickup: {type: string, format: date-time}
        zip: {type: string, pattern: '^\d{5,6}$'}
  - id: coupon
    description: Create a discount coupon.
    risk: write
    parameters:
      required: [percent]
      properties:
        percent: {type: number, description: Discount}
        max_uses: {type: integer, description: 最多使用次数}
        expires: {type: string, format: date, description: Last valid day}
  - id: stay
    description: Book a stay.
    risk: write
    parameters:
      required: [guests, nights]
      properties:
        guests: {type: integer, description: Number of guests}
        nights: {type: integer, description: Number of nights}
        rooms: {type: integer, description: Number of rooms}
        arrival: {type: string, format: date}
  - id: family
    description: Buy museum tickets.
    risk: write
    parameters:
      required: [adults]
      properties:
        adults: {type: integer, description: Adult tickets}
        children: {type: integer, description: Child tickets}
        audio_guide: {type: boolean, description: Add an audio guide}
  - id: resize
    description: Resize an image.
    parameters:
      required: [width, height]
      properties:
        width: {type: integer, description: 宽度}
        height: {type: integer, description: 高度}
        url: {type: string, format: uri}
  - id: price
    description: 修改商品价格。
    risk: write
    parameters:
      required: [item, price]
      properties:
        item: {type: integer, description: Item id 商品编号}
        price: {type: number, description: 新价格}
  - id: alarm
    description: Set an alarm.
    risk: write
    parameters:
      required: [time]
      properties:
        time: {type: string, format: time}
        repeat: {type: boolean, description: Repeat every day}
  - id: issue
    description: Close an issue.
    risk: write
    parameters:
      required: [number]
      properties:
        number: {type: integer, description: Issue number}
  - id: top
    description: List the best-selling products.
    parameters:
      properties:
        limit: {type: integer, default: 10, description: How many to show}
        year: {type: integer}
  - id: seat
    description: Change my seat.
    risk: write
    parameters:
      required: [flight, seat]
      properties:
        flight: {type: string, pattern: '^[A-Z]{2}\d{3,4}$'}
        seat: {type: string, pattern: '^\d{1,2}[A-F]$'}
  - id: plan
    description: Change the subscription plan.
    risk: write
    parameters:
      required: [plan]
      properties:
        plan: {enum: [free, basic, pro, team]}
        seats: {type: integer}
        starts: {type: string, format: date, description: When the new plan begins}
  - id: water
    description: Water a garden zone.
    risk: write
    parameters:
      required: [zone, duration]
      properties:
        zone: {type: integer, description: 区域编号}
        duration: {type: string, format: duration}
  - id: rent
    description: Rent a car.
    risk: write
    parameters:
      required: [pickup_date, return_date]
      properties:
        pickup_date: {type: string, format: date, description: 取车日期}
        return_date: {type: string, format: date, description: 还车日期}
        size: {enum: [compact, SUV, van]}
        insurance: {type: boolean, description: 是否购买保险}
        driver_age: {type: integer}
  - id: card
    description: 调整信用卡额度。
    risk: write
    parameters:
      required: [limit]
      properties:
        limit: {type: integer, description: 新的额度}
        last4: {type: string, pattern: '^\d{4}$', description: 卡号后四位}
  - id: save
    description: Set up a monthly savings plan.
    risk: write
    parameters:
      required: [amount, day]
      properties:
        amount: {type: number, description: Amount each month}
        day: {type: integer, minimum: 1, maximum: 28, description: Day of the month}
  - id: run
    description: 记录一次跑步。
    risk: write
    parameters:
      required: [distance]
      properties:
        distance: {type: number, description: Distance in kilometres}
        duration: {type: string, format: duration}
        date: {type: string, format: date}
  - id: order
    description: Order food for delivery.
    risk: write
    parameters:
      required: [dish, quantity]
      properties:
        dish: {enum: [pizza, burger, salad]}
        quantity: {type: integer, description: 份数}
        deliver_at: {type: string, format: time}
        tip: {type: number, description: 小费}
        toppings: {type: array, items: {enum: [olives, bacon, onion, cheese]}}
  - id: grade
    description: 登记学生成绩。
    risk: write
    parameters:
      required: [student_id, score]
      properties:
        student_id: {type: string, pattern: '^S\d{5}$'}
        score: {type: number, description: 分数}
  - id: extend
    description: Extend an assignment's deadline.
    risk: write
    parameters:
      required: [by]
      properties:
        by: {type: string, format: duration, description: How much longer}
  - id: claim
    description: File an insurance claim.
    risk: write
    parameters:
      required: [policy, amount, incident_date]
      properties:
        policy: {type: string, pattern: 'POL-\d{6}'}
        amount: {type: number, description: Amount claimed}
        incident_date: {type: string, format: date, description: When it happened}
  - id: homes
    description: Search for homes to rent.
    parameters:
      properties:
        bedrooms: {type: integer}
        min_rent: {type: number, description: 最低租金}
        max_rent: {type: number, description: 最高租金}
        pets: {type: boolean, description: Pets allowed}
  - id: ac
    description: 设置空调温度。
    risk: write
    parameters:
      required: [temperature]
      properties:
        temperature: {type: number, description: 目标温度}
        mode: {enum: [cool, heat, dry]}
        off_after: {type: string, format: duration}
  - id: train
    description: 查询火车票。
    parameters:
      required: [from, to, date]
      properties:
        from: {enum: [北京, 上海, 南京, 杭州]}
        to: {enum: [北京, 上海, 南京, 杭州]}
        date: {type: string, format: date}
        passengers: {type: integer, description: 乘车人数}
  - id: forward
    description: Forward a message.
    risk: write
    parameters:
      required: [sender, recipient]
      properties:
        sender: {type: string, format: email, description: Whose mail to forward}
        recipient: {type: string, format: email}
  - id: ads
    description: Change a campaign's daily budget.
    risk: write
    parameters:
      required: [campaign_id, budget]
      properties:
        campaign_id: {type: integer}
        budget: {type: number, description: Daily budget in dollars}
  - id: disk
    description: Grow a disk.
    risk: write
    parameters:
      required: [disk, size_gb]
      properties:
        disk: {type: string, pattern: '^vol-[0-9a-f]{6}$'}
        size_gb: {type: integer, description: New size}
  - id: shift
    description: 登记加班时间。
    risk: write
    parameters:
      required: [date, start_time, end_time]
      properties:
        date: {type: string, format: date}
        start_time: {type: string, format: time}
        end_time: {type: string, format: time}
  - id: bay
    description: Reserve a loading bay.
    keywords: [bay]
    risk: write
    parameters:
      required: [arrive, leave]
      properties:
        arrive: {type: string, format: time}
        leave: {type: string, format: time}
  - id: badge
    description: Change a badge.
    keywords: [badge]
    risk: write
    parameters:
      properties:
        old_badge: {type: string, pattern: '^B\d{3}$'}
        new_badge: {type: string, pattern: '^B\d{3}$'}
  - id: lift
    description: Book the goods lift.
    keywords: [lift]
    risk: write
    parameters:
      required: [from_floor, to_floor]
      properties:
        from_floor: {type: integer}
        to_floor: {type: integer}
