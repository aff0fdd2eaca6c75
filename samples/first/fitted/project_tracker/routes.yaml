routes:
  - id: create_task
    description: Create a task or bug.
    keywords: [new task, create ticket, 新建任务]
    examples: ["Create a new task", "File a bug for the login page", "新建一个任务", "提个登录页的bug"]
    risk: write
  - id: delete_task
    description: 永久删除任务。
    keywords: [delete task, 删除任务]
    examples: ["Delete this task", "Remove the duplicate ticket", "删除这个任务", "把重复的工单删掉"]
    risk: dangerous
  - id: close_task
    description: Mark a task as done.
    keywords: [close, mark done, 关闭任务, 完成]
    examples: ["Close this ticket", "Mark the task as done", "关闭这个任务", "标记为已完成"]
    risk: write
  - id: reopen_task
    description: 重新打开已关闭的任务。
    keywords: [reopen, 重新打开, 重开]
    examples: ["Reopen the ticket", "Mark it as not done", "重新打开这个任务", "把那个bug重开"]
    risk: write
  - id: assign_task
    description: Give a task to a team member.
    keywords: [assign, 指派, 分配]
    examples: ["Assign this to Maria", "Make me the owner of this task", "把任务指派给小王", "这个分配给我"]
    risk: write
  - id: unassign_task
    description: 移除任务的负责人。
    keywords: [unassign, 取消指派]
    examples: ["Unassign me", "Remove the assignee from this ticket", "取消指派", "把负责人清空"]
    risk: write
  - id: task_details
    description: Show one task with its status, owner, due date and comments.
    keywords: [task details, status, 任务详情]
    examples: ["Show the details of this task", "What's the status of the login bug?", "查看任务详情", "这个任务是谁负责的"]
    risk: read
  - id: my_tasks
    description: 列出我名下的任务。
    keywords: [my tasks, to-do, 我的任务, 待办]
    examples: ["Show my tasks", "What's on my to-do list?", "我的任务有哪些", "看看今天的待办"]
    risk: read
  - id: search_tasks
    description: Search tasks by words or labels.
    keywords: [search, find tickets, 搜索]
    examples: ["Search for tasks about payments", "Find tickets labelled urgent", "搜索支付相关的任务", "找一下带紧急标签的工单"]
    risk: read
  - id: add_comment
    description: 在任务下发表评论。
    keywords: [comment, 评论, 留言]
    examples: ["Add a comment to this task", "Comment that the fix is in review", "给任务加条评论", "留言说已经提测"]
    risk: write
  - id: set_due_date
    description: Set or change the due date of a task.
    keywords: [due date, deadline, 截止日期]
    examples: ["Set the due date to Friday", "Extend the deadline by a week", "截止日期设为周五", "把这个任务延期三天"]
    risk: write
  - id: start_sprint
    description: 启动下一个迭代。
    keywords: [start sprint, 开始迭代]
    examples: ["Start the sprint", "Kick off the next sprint", "开始迭代", "启动新的冲刺"]
    risk: write
  - id: end_sprint
    description: End the current sprint and move unfinished work to the backlog.
    keywords: [end sprint, complete sprint, 结束迭代]
    examples: ["End the sprint", "Complete the current sprint", "结束迭代", "关闭本次冲刺"]
    risk: dangerous
  - id: sprint_progress
    description: 查看迭代进度和燃尽图。
    keywords: [burndown, sprint progress, 迭代进度, 燃尽图]
    examples: ["Show the burndown", "How is the sprint going?", "看一下迭代进度", "打开燃尽图"]
    risk: read
  - id: view_backlog
    description: List work that is not planned into any sprint.
    keywords: [backlog, 需求池]
    examples: ["Show the backlog", "What's at the top of the backlog?", "看看需求池", "还有哪些没排期的需求"]
    risk: read
  - id: team_workload
    description: 查看每个成员手上的工作量。
    keywords: [workload, capacity, 工作量]
    examples: ["Show the team's workload", "Who has spare capacity?", "看一下团队工作量", "谁手上的活最多"]
    risk: read
