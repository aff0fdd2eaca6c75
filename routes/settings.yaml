# The files of this folder make one table. `routekit schema` describes every field.
settings:
  encoder: multilingual

groups:
  orders: Orders already placed, their delivery, and money back.
  shop: Products, stock, offers and the shop's policies.
  account: The customer's own account.
  data: Figures from the shop's database.
  documents: Finding, summarising, translating and sending documents.
  memory: Facts and preferences kept between conversations.
  delegation: Work handed to another agent or to a person.

# Requests that belong to no route.
out_of_scope:
  - 讲个笑话
  - 明天会下雨吗
  - 帮我订一张去上海的机票
  - 放一首轻松的歌
  - 红烧肉怎么做
  - 昨晚的球赛谁赢了
  - 定一个早上七点的闹钟
  - 头疼应该吃什么药
  - 今天股市行情怎么样
  - 你好呀
  - Tell me a joke
  - What's the weather like in Paris?
  - Book a table for two tonight
  - Who was the first person on the moon?
  - Turn off the bedroom lights
  - How do I reverse a list in Python?
  - Which film should I watch this weekend?
  - How far is the nearest petrol station?
  - What is the meaning of life?
  - Thanks, that's all
