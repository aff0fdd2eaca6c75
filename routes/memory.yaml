routes:
  - id: remember_fact
    kind: memory
    group: memory
    description: Keep a fact or preference for later conversations. Use when the user tells you something to remember.
    not_for: Asking what was remembered.
    keywords: [请记住, 帮我记住, 帮我记一下, please remember, make a note that]
    patterns: ['^(?:记住|remember that )']
    examples:
      - 记住我穿42码的鞋
      - 记一下，我对花生过敏
      - 以后都叫我小林
      - 把我喜欢深色这一点存起来
      - 备注一下我只有周末能收货
      - Remember that I wear size 9
      - Make a note that I'm allergic to peanuts
      - From now on call me Sam
      - Keep in mind that I prefer dark colours
      - Save this for next time, I'm only home at weekends
      - 记一下我习惯用顺丰
      - Make a note that I prefer contact by text
      - 'Just so you know for the future, I''m vegetarian'
      - Note down that my favourite drink is tea
      - For next time, I take a size medium
    counterexamples: [你还记得我的尺码吗, "Do you remember my size?", "Don't remember that I wear size 9"]
    risk: write
    parameters: &fact
      type: object
      properties:
        text: {type: string, title: 内容, description: "The fact, in the user's words."}
    extract:
      text: '(?:记住|记一下|remember(?: that)?|note that)[\s,，:：]*(.+)'
    handler: {memory: {action: remember}}

  - id: recall_fact
    kind: memory
    group: memory
    description: Recall facts and preferences that the user gave earlier. Use when they ask what you know or remember about them.
    not_for: Past orders, or company documents.
    keywords: [你还记得, 你记不记得, do you remember]
    examples:
      - 我之前说过我穿多大码来着
      - 你都记了我哪些偏好
      - 上次我让你记的是什么
      - 我跟你提过对什么过敏吗
      - 关于我你知道些什么
      - What size did I say I wear?
      - Which preferences have you saved for me?
      - What did I ask you to note last time?
      - Did I ever mention an allergy?
      - What do you know about me?
      - 我说过我最喜欢什么来着
      - Remind me what I told you my preference was
      - 'Which brand did I say I like?'
    parameters:
      type: object
      properties:
        text: {type: string, description: What the fact is about.}
    risk: read
    handler: {memory: {action: recall}}

  - id: forget_fact
    kind: memory
    group: memory
    description: Erase a remembered fact. Use when the user wants something they told you to be forgotten.
    not_for: Closing the account, or a forgotten password.
    keywords: [删除记忆, 清除记忆, forget what i told you]
    examples:
      - 忘掉我说的鞋码
      - 把我过敏那条记录删了
      - 之前让你记的称呼去掉吧
      - 清掉你存的颜色偏好
      - 刚才记的那条过时了，抹掉
      - 我之前说的口味你就忘了吧
      - Forget my shoe size
      - Delete the note about my allergy
      - Drop the nickname you saved for me
      - Clear my colour preference from your memory
      - That thing I had you note is out of date, erase it
    counterexamples: [我忘了订单号, I forget which order it was, "Don't forget my shoe size", 我总是忘事, I keep forgetting things]
    risk: write
    parameters: *fact
    handler: {memory: {action: forget}}
