routes:
- id: rent_car
  description: Reserve a rental car.
  keywords: [rent a car, 租车]
  examples: [I want to rent a car, Hire a car for the weekend, 我要租辆车, 帮我订一台车]
  risk: write
  parameters:
    type: object
    required: [pickup_date, return_date]
    properties:
      pickup_date: {type: string, format: date, description: Day of pickup}
      return_date: {type: string, format: date, description: Day of return}
      car_class:
        type: string
        enum: [economy, suv, van]
        description: Class of car
      insurance: {type: boolean, description: Add insurance 保险}
  synonyms:
    car_class:
      economy: [经济型]
      van: [商务车]
- id: one_way_quote
  description: 查询异地还车的费用。
  keywords: [one way, 异地还车]
  examples: [How much is a one-way rental, Price to drop off in another city, 异地还车多少钱, 在别的城市还车怎么收费]
  risk: read
  parameters:
    type: object
    required: [pickup_city, dropoff_city]
    properties:
      pickup_city:
        type: string
        enum: [Boston, Denver, Austin, 北京, 上海, 杭州]
        description: City of pickup
      dropoff_city:
        type: string
        enum: [Boston, Denver, Austin, 北京, 上海, 杭州]
        description: City of return
- id: extend_rental
  description: Keep the car for longer.
  keywords: [extend, 续租]
  examples: [Extend my rental, I need the car longer, 我要续租, 车再多用几天]
  risk: write
  parameters:
    type: object
    required: [days]
    properties:
      days: {type: integer, description: Extra days}
      contract: {type: string, pattern: '^RC-\d{5}$', description: Contract number}
- id: report_mileage
  description: 登记还车时的里程和油量。
  keywords: [odometer, 里程]
  examples: [Log the mileage, Record the odometer reading, 登记里程, 上报公里数]
  risk: write
  parameters:
    type: object
    required: [odometer]
    properties:
      odometer: {type: integer, description: Odometer reading in km}
      fuel_percent: {type: integer, description: 'Fuel left, in percent'}
- id: pay_deposit
  description: Pay the deposit.
  keywords: [deposit, 押金]
  examples: [Pay my deposit, Put down a deposit, 交押金, 我要付押金]
  risk: dangerous
  parameters:
    type: object
    required: [amount]
    properties:
      amount: {type: number, description: Amount to pay}
- id: add_extras
  description: 加订附加设备。
  keywords: [child seat, 儿童座椅]
  examples: [Add a child seat, I want a GPS too, 加一个儿童座椅, 再加个导航]
  risk: write
  parameters:
    type: object
    required: [extras]
    properties:
      extras:
        type: array
        items:
          type: string
          enum: [gps, child_seat, snow_chains]
        description: Equipment to add
  synonyms:
    extras:
      gps: [导航, sat nav]
      child_seat: [儿童座椅]
      snow_chains: [防滑链]
- id: deliver_car
  description: Deliver the car to the customer.
  keywords: [deliver the car, 送车上门]
  examples: [Bring the car to me, Have the car delivered, 送车上门, 把车送过来]
  risk: write
  parameters:
    type: object
    required: [date, time]
    properties:
      date: {type: string, format: date, description: Day of delivery}
      time: {type: string, format: time, description: Time of delivery}
      phone: {type: string, pattern: '^\d{10,11}$', description: Contact number}
- id: cancel_rental
  description: 取消租车合同。
  keywords: [cancel rental, 取消租车]
  examples: [Cancel my rental, I don't need the car any more, 取消租车, 车不租了]
  risk: dangerous
  parameters:
    type: object
    required: [contract]
    properties:
      contract: {type: string, pattern: '^RC-\d{5}$', description: Contract number}
- id: fuel_policy
  description: Explain the fuel policy.
  keywords: [fuel policy, 加油规定]
  examples: [Do I return it full, 还车要加满油吗]
  risk: read
- id: branch_hours
  description: 门店营业时间。
  keywords: [opening hours, 营业时间]
  examples: [When do you open, 门店几点关门]
  risk: read
- id: roadside_help
  description: Send roadside assistance.
  keywords: [breakdown, 道路救援]
  examples: [My car broke down, 车抛锚了]
  risk: write
- id: licence_rules
  description: 驾照要求。
  keywords: [licence, 驾照]
  examples: [Which licence do I need, 对驾照有什么要求]
  risk: read
- id: list_fines
  description: List traffic fines.
  keywords: [fines, 违章]
  examples: [Do I have any tickets, 查一下违章]
  risk: read
- id: my_rentals
  description: 查看我的订单。
  keywords: [my rentals, 我的订单]
  examples: [Show my rentals, 看看我的订单]
  risk: read
- id: unlock_car
  description: Unlock the car remotely.
  keywords: [unlock, 开锁]
  examples: [Unlock the car, 帮我远程开锁]
  risk: dangerous
- id: age_limit
  description: Minimum age of drivers.
  keywords: [minimum age, 年龄]
  examples: [How old must I be, 多大年龄可以租]
  risk: read
