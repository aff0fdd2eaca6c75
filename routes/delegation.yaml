routes:
  - id: analyst_agent
    kind: agent
    group: delegation
    description: Hand an open question to an analyst agent that investigates over several steps. Use for causes, forecasts and recommendations.
    not_for: A single total or ranking.
    keywords: [交给分析师, 深入分析, 归因分析, ask the analyst, root cause analysis]
    examples:
      - 查查为什么三月业绩下滑了
      - 预测一下下个季度的需求
      - 研究一下退货率升高的原因
      - 评估涨价会带来什么影响
      - 调查客户流失的情况并给出建议
      - Work out why revenue dropped in March
      - Forecast demand for next quarter
      - Investigate what is driving the rise in returns
      - Assess the likely effect of raising prices
      - Dig into customer churn and recommend what to do
      - 这个月销售额为什么突然变差了
      - 要不要开新店，帮我论证一下
      - 'Why are sales falling in one region?'
      - 'What caused the spike last week?'
    risk: read
    capabilities: [causes, forecasts, recommendations]
    handler:
      agent:
        instructions: Investigate with the shop's figures and documents, and say what they do not show.
        routes: [analyse_sales, search_documents]

  - id: writer_agent
    kind: agent
    group: delegation
    description: Hand a piece of writing to a writer agent. Use for drafting or polishing copy, announcements, letters and reports.
    not_for: Summarising, translating or sending a text.
    keywords: [写文案, 写一篇, ask the writer, write a blog post, 起草, 润色]
    examples:
      - 给新款耳机写一段宣传语
      - 起草一份春节放假通知
      - 帮我拟一封给客户的道歉信
      - 把这段话润色得正式一些
      - 撰写本月的经营报告
      - Write a product description for the new headphones
      - Draft an announcement about our holiday hours
      - Compose an apology letter to a customer
      - Polish this paragraph so it sounds more formal
      - Prepare the text of this month's newsletter
      - 来一篇新品发布的推文
      - Come up with a slogan and some ad copy
      - I need an article about our new collection
    risk: read
    capabilities: [drafting, polishing]
    max_input_characters: 20000
    handler:
      agent: {instructions: "Write what is asked for, and invent no facts about the shop."}

  - id: human_agent
    kind: agent
    group: delegation
    description: Hand the conversation to a person in customer support. Use when the customer asks for one, or has a complaint.
    not_for: Questions that another route answers.
    keywords: [转人工, 人工客服, 真人客服, human agent, live agent, talk to a human, speak to a human, 我要投诉]
    examples:
      - 我要跟真人说话
      - 我不想跟机器人聊
      - 叫你们经理来
      - 我要投诉你们的服务
      - 你解决不了，换个人来
      - 能让工作人员给我回个电话吗
      - Put me through to a real person
      - I don't want to talk to a bot
      - Get me your manager
      - I want to make a complaint
      - You're not helping, is anyone else there?
      - Can someone from support call me?
      - Representative, please
      - 给我接人工
      - 有没有活的客服
      - 找个人来处理
    risk: read
    handler: {command: [cat, routes/data/support.txt]}
