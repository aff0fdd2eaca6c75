routes:
  - id: analyse_sales
    kind: agent
    group: data
    description: Total the shop's sales by month, product or region. Use when someone asks for revenue, order counts or best sellers.
    not_for: One customer's purchases, or explaining why a figure moved.
    keywords: [销售统计, 销量排行, sales figures, sales by region, sales by month]
    examples:
      - 上个月的销售额是多少
      - 哪个商品卖得最好
      - 按地区统计一下营收
      - 分析一下这个季度的销售数据
      - 今年每个月各成交了多少单
      - 对比华东和华南的销量
      - What was our revenue last month?
      - Which products sell best?
      - Break down turnover by region
      - Analyse this quarter's sales
      - How many orders did the shop take each month?
      - Compare March sales with April
      - 销量最高的十个商品
      - 看看各品类的销量排名
      - List the ten best-selling items
      - 'How many orders did we get last week?'
      - 'How much did we sell in May?'
    parameters:
      type: object
      properties:
        by: {type: string, enum: [month, product, region], description: What to total by.}
        period: {type: string, description: "This or last week, or this or last month."}
        task: {type: string, description: "The request, in the user's words."}
    risk: read
    extract: &period
      period: '上周|本周|这周|上个?月|本月|这个月|(?:this|last) (?:week|month)'
    capabilities: [sales totals, best sellers]
    outputs:
      required: [findings, rows]
      properties:
        findings: {type: string}
        rows: {type: array}
    handler: {python: "routes.handlers.sales:analyse"}
    env: &home [ROUTEKIT_HOME, XDG_DATA_HOME, HOME] # Where the sample shop keeps its changes.
    fallback: analyst_agent

  - id: sales_report
    kind: skill
    group: data
    description: Analyse the sales of a period and write the findings up. Use when one request asks for both the analysis and a summary of it.
    not_for: Figures alone, or summarising an existing text.
    patterns:
      - '(?:分析|统计|汇总).{0,12}(?:销售|销量|营收).{0,12}(?:写|生成|整理).{0,4}(?:摘要|总结|简报)'
      - '\b(?:analy[sz]e|review)\b.{0,30}\bsales\b.{0,30}\b(?:summary|summari[sz]e)\b'
    priority: 3 # Outranks the two routes that it is made of.
    examples:
      - 分析上周的销售数据并写一份摘要
      - 统计本月销量，然后整理成简报
      - 算一下上个月的业绩，再写成一段小结
      - 给我出一份上周的销售周报
      - 做一份带结论的销售简报
      - Analyse last week's sales and write a summary
      - Review this month's sales, then summarise them
      - Work out last month's takings and write them up briefly
      - Put together the weekly sales brief
      - Give me a short written digest of last week's trading
    extract: *period
    risk: read
    handler: {plan: sales_report}

  - id: export_data
    kind: tool
    group: data
    description: Save orders or sales as a spreadsheet file. Use when someone wants the rows themselves to download.
    not_for: Totals and rankings read in the conversation.
    keywords: [导出数据, 导出表格, 导出订单, export to csv, export to excel]
    examples:
      - 把销售明细存成Excel
      - 给我一份可以下载的订单表
      - 这些数据导成CSV
      - 生成一个表格文件给财务
      - 把上个月的流水导出来
      - Save the sales rows as a spreadsheet
      - I need all orders in a CSV file
      - Let me download the raw data
      - Dump last month's transactions to a file
      - Export these numbers for the finance team
      - 把今年的订单导成Excel文件
      - 明细可以存成文件给我吗
    risk: write

  - id: search_documents
    kind: tool
    group: documents
    description: Search the company's documents for passages on a topic. Use when someone wants to find a manual, a report or what one says.
    not_for: Products for sale, or things the user asked to have remembered.
    keywords: [搜索文档, 查找文档, 搜索知识库, search the docs, search the documents, search the knowledge base]
    examples:
      - 找一下供应商合同
      - 员工手册里关于年假是怎么写的
      - 有没有仓库盘点的操作说明
      - 哪份文件提到了明年的预算
      - 在资料库里查查报销流程
      - Find the supplier contract
      - What does the handbook say about annual leave?
      - Is there a guide to the warehouse stocktake?
      - Which file mentions next year's budget?
      - Look through our internal notes for the expenses procedure
      - 找一下上季度的财务报告
      - 客服培训指南在哪里看
      - 把安全制度那份文件找出来
      - 'Where is the quarterly report?'
      - Find the training guide for the support team
      - 'Where can I read our security procedures?'
    parameters:
      type: object
      properties:
        query: {type: string, description: What to look for.}
        task: {type: string, description: "The request, in the user's words."}
    risk: read
    handler: {python: "routes.handlers.documents:search"}

  - id: write_summary
    kind: agent
    group: documents
    description: Condense a text or earlier results into a short summary. Use when someone wants the main points of something that exists.
    not_for: Writing something new, or finding a document.
    keywords: [写摘要, 生成摘要, 写个总结, write a summary, tldr]
    examples:
      - 总结一下这份报告
      - 用三句话概括上面的内容
      - 把会议记录的要点提炼出来
      - 太长了，说说大意就行
      - 把刚才的结果归纳成一段话
      - Summarise this report
      - Give me the main points in three sentences
      - Boil the meeting notes down to a few bullets
      - Too long, what's the gist?
      - Sum up those results in a paragraph
      - 'What are the takeaways here?'
      - Give me the key points of this document
    parameters:
      type: object
      required: [text]
      properties:
        text: {type: string, title: 要总结的内容, description: What to summarise.}
    risk: read
    capabilities: [summaries]
    max_input_characters: 20000
    handler: {python: "routes.handlers.documents:summarise"}
    fallback: writer_agent

  - id: translate_text
    kind: skill
    group: documents
    description: Translate a text into another language. Use when someone wants the same content in Chinese, English or another language.
    not_for: Shortening or rewriting a text in its own language.
    keywords: [翻译成, 翻译一下, translate this, translate it, how do you say]
    examples:
      - 这段话用英文怎么说
      - 把说明书译成中文
      - 给我一个日语版本
      - 这封英文信是什么意思，转成中文
      - 帮我中译英
      - How do you say this in Chinese?
      - Put the manual into English
      - I need a Japanese version of this notice
      - What does this French sentence mean?
      - Render the paragraph above in Spanish
      - 'How do you say "thank you for your order" in German?'
    risk: read
    handler:
      agent: {instructions: Translate the text faithfully and add nothing.}

  - id: send_email
    kind: tool
    group: documents
    description: Send an email on the user's behalf. Use when they ask for a message or a report to be mailed to someone.
    not_for: Drafting a text without sending it.
    keywords: [发邮件给, 发送邮件, send an email, send the email]
    examples:
      - 把这份报告用邮件发给经理
      - 给供应商去一封邮件催货
      - 把总结发到 team@example.com
      - 邮件通知大家明天盘点
      - 草稿没问题，发出去吧
      - Email this report to my manager
      - Mail the summary to team@example.com
      - Forward those results to the finance inbox
      - Let the supplier know by email that we're short
      - The draft is fine, send it off
    counterexamples: [我没收到你们的邮件, "What is your email address?"]
    risk: dangerous
    parameters:
      type: object
      required: [to]
      properties:
        to: {type: string, title: 收件人, description: The recipient's address.}
        body: {type: string, title: 邮件正文, description: The message.}
    extract:
      to: '[a-z0-9._+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+'

plans:
  sales_report:
    description: The analyst totals the sales, and the writer shortens its findings.
    inputs: [period]
    steps:
      - route: analyse_sales
        arguments: {period: "{period}", task: "{task}"}
      - route: write_summary
        arguments: {text: "{analyse_sales.findings}"}
        if_not_empty: analyse_sales
