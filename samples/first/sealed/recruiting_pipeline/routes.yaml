routes:
  - id: add_candidate
    description: Enter a new candidate or resume into the system.
    keywords: [add a candidate, new candidate, 添加候选人, 录入简历]
    examples:
      - Add a candidate for the backend role
      - Create a profile from this resume
      - 添加一位产品经理候选人
      - 帮我录入这份简历
    risk: write

  - id: search_candidates
    description: 按技能、经验或城市在人才库里搜索候选人。
    keywords: [search candidates, talent pool, 搜简历, 人才库]
    examples:
      - Search candidates with Python experience
      - Find designers in our talent pool
      - 搜一下有三年Java经验的简历
      - 人才库里有没有上海的销售
    risk: read

  - id: candidate_status
    description: Show which stage a candidate's application has reached.
    keywords: [candidate status, which stage, 候选人进度, 到哪一步]
    examples:
      - Which stage is Marta at?
      - Show the status of this application
      - 小林的流程到哪一步了
      - 查看这位候选人的进度
    risk: read

  - id: advance_candidate
    description: 把候选人推进到招聘流程的下一阶段。
    keywords: [advance, move forward, 推进, 进入下一轮]
    examples:
      - Advance this candidate to the next stage
      - Move Jonas forward to the final round
      - 把这位候选人推进到复试
      - 让小何进入下一轮
    risk: write

  - id: reject_candidate
    description: Reject an applicant and send them the rejection notice.
    keywords: [reject, turn down, 淘汰, 发拒信]
    examples:
      - Reject this candidate
      - Turn down the applicant for the analyst role
      - 淘汰这位候选人
      - 给小高发拒信
    risk: dangerous

  - id: schedule_interview
    description: 为候选人预约一场面试并邀请面试官。
    keywords: [schedule an interview, book an interview, 安排面试, 约面试]
    examples:
      - Schedule an interview with Leila tomorrow
      - Book a phone screen for this candidate
      - 给小唐安排面试
      - 约这位候选人周五来面试
    risk: write

  - id: cancel_interview
    description: Cancel a booked interview and notify the candidate and interviewers.
    keywords: [cancel interview, cancel the interview, 取消面试]
    examples:
      - Cancel the interview with Owen
      - Delete tomorrow's phone screen
      - 取消明天上午的面试
      - 小冯的二面不面了
    risk: write

  - id: list_interviews
    description: 查看已排好的面试及其时间和面试官。
    keywords: [interview schedule, upcoming interviews, 面试日程, 面试时间表]
    examples:
      - What interviews are on today?
      - Show next week's interview schedule
      - 看一下明天的面试日程
      - 今天有几场面试
    risk: read

  - id: view_feedback
    description: Read the interviewers' scores and comments on a candidate.
    keywords: [feedback, scorecard, 面评, 面试评价]
    examples:
      - Show the interview feedback for Marta
      - Open this candidate's scorecards
      - 看看小林的面评
      - 面试官给他打了几分
    risk: read

  - id: send_offer
    description: 向候选人发出录用通知。
    keywords: [send an offer, make an offer, 发offer, 发录用通知]
    examples:
      - Send an offer to Jonas
      - Issue the offer letter for our new designer
      - 给小何发offer
      - 向这位候选人发录用通知
    risk: write

  - id: rescind_offer
    description: Withdraw a job offer that has already been sent.
    keywords: [rescind, withdraw the offer, 撤回offer, 取消录用]
    examples:
      - Rescind Owen's offer
      - Withdraw the offer we sent yesterday
      - 撤回发给小高的offer
      - 取消录用这位候选人
    risk: dangerous

  - id: offer_status
    description: 查看已发出的录用通知是否被接受，以及答复期限。
    keywords: [offer status, pending offers, offer状态]
    examples:
      - Has Leila accepted her offer?
      - List the pending offers
      - 小唐接受offer了吗
      - 查看已发offer的状态
    risk: read

  - id: publish_job
    description: Publish a job opening on the careers site and job boards.
    keywords: [post a job, publish the job, 发布职位, 上线岗位]
    examples:
      - Post a job for a data analyst
      - Publish the sales manager opening
      - 发布一个前端工程师职位
      - 把运营岗位上线到招聘网站
    risk: write

  - id: close_job
    description: 关闭招聘职位，不再接收申请。
    keywords: [close the job, unpublish, 关闭职位, 下线岗位]
    examples:
      - Close the job for the data analyst
      - Unpublish the marketing intern posting
      - 关闭前端工程师这个职位
      - 运营岗招满了，下线吧
    risk: write

  - id: list_jobs
    description: Show our job postings and whether each is open or closed.
    keywords: [open roles, job list, 在招职位, 职位列表]
    examples:
      - Show our open roles
      - Is the designer posting still live?
      - 现在有哪些在招职位
      - 查看技术部的职位列表
    risk: read

  - id: hiring_report
    description: 查看招聘统计数据，如漏斗转化率、招聘周期和渠道效果。
    keywords: [hiring report, funnel, 招聘报表, 转化率]
    examples:
      - Show this quarter's hiring report
      - What's our average time to hire?
      - 看一下本月的招聘报表
      - 各个渠道的转化率是多少
    risk: read
