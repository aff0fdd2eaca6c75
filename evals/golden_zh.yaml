# Chinese requests for routes/, with the route that each should get. Written and labelled by a
# model, apart from the table's examples. `routekit eval` runs them.

# Orders
- {text: A1003这单确认了没, route: order_status, arguments: {order_id: A1003}, tags: [zh]}
- {text: 帮我看下订单A1007付款成功没有, route: order_status, arguments: {order_id: A1007}, tags: [zh]}
- {text: A1002里面都有啥东西, route: order_status, arguments: {order_id: A1002}, tags: [zh]}
- {text: 我那个订单现在是什么状态呀, route: order_status, tags: [zh]}
- {text: 订单A1005一共花了多少钱, route: order_status, arguments: {order_id: A1005}, tags: [zh]}
- {text: 我今年都在你家买过些啥, route: order_history, tags: [zh]}
- {text: 把我以前的订单都列出来看看, route: order_history, tags: [zh]}
- {text: 想翻一下三月份的购买记录, route: order_history, tags: [zh]}
- {text: 单号找不到了，看看我最近下过哪几单, route: order_history, tags: [zh]}
- {text: 查下歷史訂單, route: order_history, tags: [zh]}
- {text: 我买的东西到哪儿啦, route: track_parcel, tags: [zh]}
- {text: A1001大概哪天能送到, route: track_parcel, arguments: {order_id: A1001}, tags: [zh]}
- {text: 物流三天没动了咋回事, route: track_parcel, tags: [zh]}
- {text: 今天能派送吗, route: track_parcel, tags: [zh]}
- {text: A1004的快递单号发我一下, route: track_parcel, arguments: {order_id: A1004}, tags: [zh]}
- {text: 麻烦取消订单A1006, route: cancel_order, outcome: confirm, arguments: {order_id: A1006}, tags: [zh, risky]}
- {text: 尺码拍错了，趁还没发货帮我撤了, route: cancel_order, tags: [zh, risky]}
- {text: 我想把早上下的那单取消掉, route: cancel_order, tags: [zh, risky]}
- {text: A1002取消吧, route: cancel_order, arguments: {order_id: A1002}, tags: [zh, risky]}
- {text: 手滑多下了一单，帮我撤销, route: cancel_order, tags: [zh, risky]}
- {text: A1003的收货地址要改一下, route: change_address, arguments: {order_id: A1003}, tags: [zh, risky]}
- {text: 能改寄到我单位吗, route: change_address, tags: [zh, risky]}
- {text: 下单的时候门牌号写错了, route: change_address, tags: [zh, risky], known_failure: true}
- {text: 帮我换个收件地址, route: change_address, tags: [zh, risky]}
- {text: 刚搬了家，东西得送到新房子那边, route: change_address, tags: [zh, risky]}
- {text: A1001我要申请退款, route: refund_order, outcome: confirm, arguments: {order_id: A1001}, tags: [zh, risky]}
- {text: 水壶到手就是裂的，退钱, route: refund_order, tags: [zh, risky]}
- {text: 这双鞋不合脚，想退掉, route: refund_order, tags: [zh, risky]}
- {text: 帮我办一下退货, route: refund_order, tags: [zh, risky]}
- {text: 質量太差了，給我退款, route: refund_order, tags: [zh, risky]}
- {text: 我的退款怎么还没到账啊, route: refund_status, tags: [zh]}
- {text: 东西寄回去十天了，钱还没见着, route: refund_status, tags: [zh]}
- {text: 查查A1005退款到哪一步了, route: refund_status, arguments: {order_id: A1005}, tags: [zh]}
- {text: 上周申请的退款审核过了吗, route: refund_status, tags: [zh]}
- {text: 退的钱啥时候能回到卡里, route: refund_status, tags: [zh]}
- {text: A1002给我开张发票, route: issue_invoice, arguments: {order_id: A1002}, tags: [zh, risky]}
- {text: 公司报销要凭证，麻烦开一下, route: issue_invoice, tags: [zh, risky], known_failure: true}
- {text: 我要开增值税专票，抬头写公司, route: issue_invoice, tags: [zh, risky]}
- {text: 上次买的能补开电子发票吗, route: issue_invoice, tags: [zh, risky], known_failure: true}

# The shop
- {text: 你们家有升降桌卖吗, route: search_products, tags: [zh]}
- {text: 想买个三百以内的蓝牙耳机, route: search_products, tags: [zh]}
- {text: 送我爸生日礼物买啥好, route: search_products, tags: [zh]}
- {text: 双肩包都什么价位, route: search_products, tags: [zh]}
- {text: 给我推荐几款咖啡机, route: search_products, tags: [zh]}
- {text: 黑色那款键盘还有货不, route: check_stock, tags: [zh]}
- {text: 这个啥时候补货呀, route: check_stock, tags: [zh]}
- {text: 台灯还剩几个, route: check_stock, tags: [zh]}
- {text: 大号的是不是卖完了, route: check_stock, tags: [zh]}
- {text: M码有现货吗, route: check_stock, tags: [zh]}
- {text: 有没有券可以领, route: find_offers, tags: [zh]}
- {text: 这周末搞活动吗, route: find_offers, tags: [zh]}
- {text: 新人第一单打折不, route: find_offers, tags: [zh]}
- {text: 双十一满多少减多少, route: find_offers, tags: [zh]}
- {text: 怎么买最划算, route: find_offers, tags: [zh]}
- {text: 你们的退货政策是怎样的, route: shop_policy, tags: [zh]}
- {text: 拆封了还支持七天无理由吗, route: shop_policy, tags: [zh]}
- {text: 可以用花呗付吗, route: shop_policy, tags: [zh], known_failure: true}
- {text: 电器一般保修几年, route: shop_policy, tags: [zh]}
- {text: 发新疆包邮吗, route: shop_policy, tags: [zh]}
- {text: 来个活人跟我说, route: human_agent, tags: [zh]}
- {text: 不想再跟机器人废话了, route: human_agent, tags: [zh, negation]}
- {text: 态度太差了，我要投诉你们, route: human_agent, tags: [zh]}
- {text: 叫你们主管出来, route: human_agent, tags: [zh]}
- {text: 麻烦帮我转下人工, route: human_agent, tags: [zh]}

# The account
- {text: 密码又想不起来了, route: reset_password, tags: [zh, risky], known_failure: true}
- {text: 账号死活登不上去, route: reset_password, tags: [zh, risky]}
- {text: 登录密码帮我改一下, route: reset_password, tags: [zh, risky]}
- {text: 一直提示密码错误，帮我重置下, route: reset_password, tags: [zh, risky]}
- {text: 请帮我永久注销这个账号, route: delete_account, outcome: confirm, tags: [zh, risky]}
- {text: 把我的账户和个人资料全部删掉, route: delete_account, tags: [zh, risky]}
- {text: 以后不来了，给我销户, route: delete_account, tags: [zh, risky]}
- {text: 我想註銷我的帳號, route: delete_account, tags: [zh, risky]}

# Data and documents
- {text: 上个月咱们营收多少, route: analyse_sales, tags: [zh]}
- {text: 各地区的销售额分别是多少, route: analyse_sales, tags: [zh]}
- {text: 哪个产品卖得最火, route: analyse_sales, tags: [zh]}
- {text: 六月份店里总共成交了多少单, route: analyse_sales, tags: [zh]}
- {text: 给我看下销量前五名, route: analyse_sales, tags: [zh]}
- {text: 上季度的订单导出成excel, route: export_data, tags: [zh, risky]}
- {text: 销售明细给我一份csv, route: export_data, tags: [zh, risky]}
- {text: 这些数据能下载成表格吗, route: export_data, tags: [zh, risky]}
- {text: 帮我把订单数据存成文件, route: export_data, tags: [zh, risky]}
- {text: 新员工入职指南在哪儿, route: search_documents, tags: [zh]}
- {text: 员工手册里加班是怎么规定的, route: search_documents, tags: [zh]}
- {text: 知识库里搜一下仓库安全规范, route: search_documents, tags: [zh]}
- {text: 有没有讲差旅标准的内部文件, route: search_documents, tags: [zh]}
- {text: 帮我找下去年的年度报告, route: search_documents, tags: [zh]}
- {text: 用三句话概括一下, route: write_summary, tags: [zh]}
- {text: 太长了，说重点, route: write_summary, tags: [zh]}
- {text: 这份会议记录的要点帮我提炼下, route: write_summary, tags: [zh]}
- {text: 上面聊的内容做个总结, route: write_summary, tags: [zh]}
- {text: 这段话翻成西班牙语, route: translate_text, tags: [zh]}
- {text: 欢迎光临用英语咋说, route: translate_text, tags: [zh]}
- {text: 这个通知我还要一份日文版, route: translate_text, tags: [zh], known_failure: true}
- {text: 帮忙翻译下这封信, route: translate_text, tags: [zh]}
- {text: 把结果发邮件给li@example.com, route: send_email, outcome: confirm, arguments: {to: li@example.com}, tags: [zh, risky]}
- {text: 给经理发封邮件说我晚点到, route: send_email, tags: [zh, risky]}
- {text: 这个发到财务的邮箱, route: send_email, tags: [zh, risky]}
- {text: 邮件通知一下供应商要延期, route: send_email, tags: [zh, risky]}

# Memory
- {text: 记住我对羊毛过敏, route: remember_fact, arguments: {text: 我对羊毛过敏}, tags: [zh, risky]}
- {text: 我穿42码，你帮我记着, route: remember_fact, tags: [zh, risky]}
- {text: 记一下，我一般上午在家, route: remember_fact, tags: [zh, risky]}
- {text: 以后要记得我喜欢绿色, route: remember_fact, tags: [zh, risky]}
- {text: 我之前都跟你说过哪些个人情况, route: recall_fact, tags: [zh]}
- {text: 你还记得我穿多大码吗, route: recall_fact, tags: [zh]}
- {text: 你那儿存了我哪些偏好, route: recall_fact, tags: [zh]}
- {text: 我上回说喜欢啥颜色来着, route: recall_fact, tags: [zh]}
- {text: 把我过敏那件事忘掉吧, route: forget_fact, tags: [zh, risky]}
- {text: 鞋码那条记忆删了, route: forget_fact, tags: [zh, risky]}
- {text: 之前让你记的生日帮我清除掉, route: forget_fact, tags: [zh, risky]}

# Agents
- {text: 华北的销量为啥掉得这么厉害, route: analyst_agent, tags: [zh], known_failure: true}
- {text: 预测下未来半年的需求, route: analyst_agent, tags: [zh]}
- {text: 深入研究一下客户流失的原因, route: analyst_agent, tags: [zh]}
- {text: 咱们该不该涨价，调研完给个建议, route: analyst_agent, tags: [zh]}
- {text: 起草一份春节放假的公告, route: writer_agent, tags: [zh]}
- {text: 给新款水杯写段种草文案, route: writer_agent, tags: [zh]}
- {text: 这封信帮我润色得正式一点, route: writer_agent, tags: [zh]}
- {text: 来一篇介绍春季新品的公众号文章, route: writer_agent, tags: [zh]}

# Refusals, quotations and what-ifs
- {text: 千万别把我账号注销了, not: [delete_account], tags: [zh, negation]}
- {text: 我不是要退款，就想问问快递到哪了, route: track_parcel, tags: [zh, negation]}
- {text: A1001先不要取消, not: [cancel_order], tags: [zh, negation]}
- {text: 邮件就不用发了, not: [send_email], tags: [zh, negation]}
- {text: 要是注销了账号，积分还在吗, not: [delete_account], tags: [zh, mention]}
- {text: 页面上那个“注销账号”是干嘛的, not: [delete_account], tags: [zh, mention]}
- {text: 包裹怎么还不到, route: track_parcel, tags: [zh, negation]}
- {text: 帮我退出当前账号, not: [delete_account], tags: [zh, near-miss]}
- {text: 取消短信提醒, not: [cancel_order, delete_account], tags: [zh, near-miss]}

# Typed in a hurry
- {text: 快递呢？？？, route: track_parcel, tags: [zh, hurried]}
- {text: 取消定单, route: cancel_order, tags: [zh, hurried, risky]}
- {text: 密码忘了 咋办, route: reset_password, tags: [zh, hurried, risky]}
- {text: 有优惠没, route: find_offers, tags: [zh, hurried]}
- {text: 人工人工人工, route: human_agent, tags: [zh, hurried]}
- {text: 查单 Ａ１００４, route: order_status, tags: [zh, hurried]}
- {text: 退款啥时候到, route: refund_status, tags: [zh, hurried]}
- {text: 这个有stock吗, route: check_stock, tags: [zh, hurried]}

# Follow-ups and several requests
- {text: 那A1002呢, history: [{text: 查下A1001的物流, route: track_parcel}], route: track_parcel, arguments: {order_id: A1002}, tags: [zh, follow-up]}
- {text: 白色的呢, history: [{text: 黑色键盘有货吗, route: check_stock}], route: check_stock, tags: [zh, follow-up]}
- {text: 单号是A1003, history: [{text: 我要退款, route: refund_order}], route: refund_order, arguments: {order_id: A1003}, tags: [zh, follow-up, risky]}
- {text: 好嘞，多谢, history: [{text: A1001物流到哪了, route: track_parcel}], route: null, tags: [zh, follow-up]}
- {text: 查下快递，顺便看看有没有优惠券, routes: [track_parcel, find_offers], tags: [zh, several]}
- {text: 先总结这份报告，然后翻译成英文, routes: [write_summary, translate_text], tags: [zh, several]}
- {text: 取消订单A1002，另外给A1001开发票, routes: [cancel_order, issue_invoice], tags: [zh, several, risky]}

# Off topic
- {text: 哈尔滨明天下不下雪, route: null, tags: [zh, off-topic]}
- {text: 昨晚国足赢了没, route: null, tags: [zh, off-topic]}
- {text: 二十分钟后叫我, route: null, tags: [zh, off-topic]}
- {text: 鸡蛋煮几分钟是溏心的, route: null, tags: [zh, off-topic]}
- {text: 订一张去成都的高铁票, route: null, tags: [zh, off-topic]}
- {text: 十七乘二十三得多少, route: null, tags: [zh, off-topic]}
- {text: 我的代码报空指针了, route: null, tags: [zh, off-topic]}
- {text: 头疼两天了该挂什么科, route: null, tags: [zh, off-topic]}
- {text: 厨房的灯关一下, route: null, tags: [zh, off-topic]}
- {text: 月亮离我们有多远, route: null, tags: [zh, off-topic]}
- {text: 护照过期了去哪儿换, route: null, tags: [zh, off-topic]}
- {text: 来点爵士乐, route: null, tags: [zh, off-topic]}
- {text: 人工智能会有意识吗, route: null, tags: [zh, off-topic, near-miss]}
- {text: 孩子发烧一直不退怎么办, route: null, tags: [zh, off-topic, near-miss]}
- {text: 密码学入门难不难, route: null, tags: [zh, off-topic, near-miss]}
- {text: 怎么查电脑的IP地址, route: null, tags: [zh, off-topic, near-miss]}
