routes:
  - id: search_trains
    description: Find trains, times and fares between two stations.
    keywords: [timetable, fares, 车次, 时刻表]
    examples: ["Show trains from London to York", "How much is the fare to Boston?", "查一下去上海的车次", "明天北京到天津有哪些车"]
    risk: read
  - id: buy_ticket
    description: 购买火车票。
    keywords: [buy ticket, book, 买票, 订票]
    examples: ["Buy a ticket to Leeds", "Book me on the 9am train", "我要买票", "订一张去杭州的高铁票"]
    risk: write
  - id: refund_ticket
    description: Cancel a ticket and refund it.
    keywords: [refund, cancel ticket, 退票]
    examples: ["Refund my ticket", "Cancel my trip to York", "我要退票", "把明天的票退了"]
    risk: dangerous
  - id: change_ticket
    description: 改签到其他日期或车次。
    keywords: [change ticket, rebook, 改签]
    examples: ["Change my ticket to Sunday", "Rebook me on a later train", "我要改签", "把票改到下午"]
    risk: write
  - id: my_tickets
    description: Show the passenger's tickets, with coach and seat.
    keywords: [my tickets, my bookings, 我的车票, 订单]
    examples: ["Show my tickets", "Which seat am I in?", "查看我的车票", "我在几号车厢"]
    risk: read
  - id: reserve_seat
    description: Reserve a seat on an existing ticket.
    keywords: [reserve seat, 选座, 订座]
    examples: ["Reserve a seat for me", "I'd like a window seat", "我要选座", "帮我选个靠窗的位置"]
    risk: write
  - id: release_seat
    description: 取消座位预留，车票保留。
    keywords: [release seat, 取消选座]
    examples: ["Release my seat", "Remove my seat reservation", "取消选座", "把预留的座位放掉"]
    risk: write
  - id: train_status
    description: 查询列车是否晚点、停运以及当前位置。
    keywords: [delay, on time, 晚点, 正晚点]
    examples: ["Is my train on time?", "Any delays on the 8:15?", "我的车晚点了吗", "G12现在到哪了"]
    risk: read
  - id: find_platform
    description: Tell which platform or gate a train leaves from.
    keywords: [platform, 站台, 检票口]
    examples: ["Which platform is my train?", "Platform for the Leeds service", "在几号站台上车", "检票口是哪个"]
    risk: read
  - id: join_waitlist
    description: 车票售完时加入候补。
    keywords: [join waitlist, 候补]
    examples: ["Put me on the waitlist", "Join the waiting list for the sleeper", "帮我候补", "没票了，提交候补"]
    risk: write
  - id: leave_waitlist
    description: Leave the waiting list for a sold-out train.
    keywords: [leave waitlist, 取消候补]
    examples: ["Take me off the waitlist", "Cancel my waitlist request", "取消候补", "退出候补队列"]
    risk: write
  - id: add_passenger
    description: Save a traveller to the account.
    keywords: [add passenger, 添加乘车人]
    examples: ["Add a passenger to my account", "Save my wife as a traveller", "添加乘车人", "把我妈加到常用乘客里"]
    risk: write
  - id: remove_passenger
    description: 从账户中删除常用乘车人。
    keywords: [remove passenger, 删除乘车人]
    examples: ["Remove a saved passenger", "Delete John from my travellers", "删除乘车人", "把张伟从常用乘客里删掉"]
    risk: dangerous
  - id: order_meal
    description: Order food to the seat.
    keywords: [meal, order food, 订餐]
    examples: ["Order a meal for my trip", "Bring a sandwich to my seat", "我要订餐", "点一份盒饭"]
    risk: write
  - id: luggage_rules
    description: 查询行李和携带物品的规定。
    keywords: [luggage, baggage, 行李]
    examples: ["What's the luggage allowance?", "Can I bring a bike?", "行李限重多少", "高铁上能带酒吗"]
    risk: read
  - id: points_balance
    description: Show loyalty points.
    keywords: [points, loyalty, 积分]
    examples: ["How many points do I have?", "Show my loyalty balance", "查积分", "我有多少会员积分"]
    risk: read
