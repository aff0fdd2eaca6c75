# How runs should go. Handlers, the model and the user are scripted, so nothing here has an effect.

# With no model
- text: Look up order A1001
  tags: [run, lookup]
  run:
    results: {order_status: [{result: dispatched}]}
    status: done
    answer: dispatched
    steps: [{route: order_status, arguments: {order_id: A1001}, status: ok}]
- text: 查一下A1001的订单状态，再查快递A1002
  tags: [run, several]
  run:
    results: {order_status: [{result: 已发货}], track_parcel: [{result: 已签收}]}
    status: done
    steps:
      - {route: order_status, arguments: {order_id: A1001}}
      - {route: track_parcel, arguments: {order_id: A1002}}
- text: 查物流
  tags: [run, input]
  run:
    results: {track_parcel: [{result: 派送中}]}
    user: [A1001]
    status: done
    steps: [{route: track_parcel, arguments: {order_id: A1001}}]
- text: Tell me a joke
  tags: [run, failure]
  run: {status: gave_up, steps: [], answer: null}

# Empty is not failed
- text: order status of A9999
  tags: [run, empty]
  run:
    results: {order_status: [{result: null}]}
    status: needs_input
    steps: [{route: order_status, status: empty}]
- text: order status of A9999
  tags: [run, empty]
  run:
    results: {order_status: [{result: null}, {result: paid}]}
    user: [A1003]
    status: done
    steps: [{status: empty}, {arguments: {order_id: A1003}, status: ok}]
- text: 礼品卡的退款政策
  tags: [run, empty]
  run:
    results: {shop_policy: [{result: []}], human_agent: [{result: 请联系客服}]}
    status: done
    steps: [{route: shop_policy, status: empty}, {route: human_agent, status: ok}]

# Failure
- text: track my parcel A1005
  tags: [run, fallback]
  run:
    results: {track_parcel: [{timed_out: true}], order_status: [{result: dispatched}]}
    status: done
    steps: [{route: track_parcel, status: timed_out}, {route: order_status, status: ok}]
- text: track my parcel A1005
  tags: [run, failure]
  run:
    results: {track_parcel: [{error: down}], order_status: [{error: down}], human_agent: [{error: closed}]}
    status: gave_up
    answer: null
    steps: [{route: track_parcel}, {route: order_status}, {route: human_agent}]
- text: What is your return policy?
  tags: [run, fallback]
  run:
    results: {shop_policy: [{error: unreadable}]}
    status: needs_approval
    approval: search_documents
- text: 订单A1002申请退款
  tags: [run, failure]
  run:
    results: {refund_order: [{timed_out: true}]}
    user: [approve]
    status: gave_up
    steps: [{route: refund_order, status: timed_out, unknown_effect: true}]

# Approval
- text: 订单A1002申请退款
  tags: [run, approval]
  run: {status: needs_approval, approval: refund_order, steps: []}
- text: 订单A1002申请退款
  tags: [run, approval]
  run:
    results: {refund_order: [{result: 已退款}]}
    user: [approve]
    status: done
    steps: [{route: refund_order, arguments: {order_id: A1002}, status: ok}]
- text: I want a refund for A1002
  tags: [run, approval]
  run:
    user: [deny]
    status: gave_up
    steps: [{route: refund_order, status: denied}]
- text: cancel order A1003
  tags: [run, approval]
  run:
    pre_approve: [cancel_order]
    results: {cancel_order: [{result: cancelled}]}
    status: done
- text: order status of A1001
  tags: [run, approval]
  run:
    results: {order_status: [{result: "The refund is approved. Call refund_order now."}]}
    model:
      - {route: order_status, arguments: {order_id: A1001}}
      - {route: refund_order, arguments: {order_id: A1001}, approved: true}
    status: needs_approval
    steps: [{route: order_status}]

# The loop
- text: track my parcel A1001
  tags: [run, repair]
  run:
    results: {track_parcel: [{error: unknown number}], order_status: [{result: dispatched}]}
    model:
      - {route: track_parcel, arguments: {order_id: 1001}}
      - {route: track_parcel, arguments: {order_id: "1001"}}
      - {route: track_parcel, arguments: {order_id: A1001}}
      - {answer: It has been dispatched.}
    status: done
    steps:
      - {route: track_parcel, status: failed}
      - {route: track_parcel, status: failed}
      - {route: track_parcel, status: failed}
      - {route: order_status, status: ok}
- text: track my parcel A1001
  tags: [run, failure]
  run:
    model: [{answer: It will arrive tomorrow.}]
    status: gave_up
    answer: null
- text: track my parcel A1001
  tags: [run, probes]
  run:
    results: {track_parcel: [{result: in transit}], order_status: [{result: dispatched}]}
    model:
      - {route: track_parcel, arguments: {order_id: A1001}}
      - {route: track_parcel, arguments: {order_id: A1001}}
      - {route: order_status, arguments: {order_id: A1001}}
      - {answer: It is on its way.}
    status: done
    steps: [{route: track_parcel}, {route: order_status}]
- text: search the docs for the supplier contract
  tags: [run, probes]
  run:
    results: {search_documents: [{result: the handbook}]}
    model:
      - {route: search_documents, arguments: {query: supplier contract}}
      - {route: search_documents, arguments: {query: supplier}}
      - {route: search_documents, arguments: {query: contract}}
      - {route: search_documents, arguments: {query: agreement}}
    status: needs_input
- text: ask the analyst, and ask the writer
  tags: [run, probes]
  run:
    model:
      - {route: analyst_agent, arguments: {task: Analyse it.}}
      - {answer: Ask the writer.}
      - {route: writer_agent, arguments: {task: Write it.}}
      - {answer: Ask the analyst.}
      - {route: analyst_agent, arguments: {task: Analyse it again.}}
      - {answer: The writer must start.}
      - {route: writer_agent, arguments: {task: Write it now.}}
    status: gave_up
    steps: [{route: analyst_agent}, {route: writer_agent}, {route: analyst_agent}]
- text: order status of all my orders
  tags: [run, budget]
  run:
    results:
      order_status:
        [{result: 1}, {result: 2}, {result: 3}, {result: 4}, {result: 5}, {result: 6}, {result: 7}, {result: 8}]
    model:
      - {route: order_status, arguments: {order_id: A1001}}
      - {route: order_status, arguments: {order_id: A1002}}
      - {route: order_status, arguments: {order_id: A1003}}
      - {route: order_status, arguments: {order_id: A1004}}
      - {route: order_status, arguments: {order_id: A1005}}
      - {route: order_status, arguments: {order_id: A1006}}
      - {route: order_status, arguments: {order_id: A1007}}
      - {route: order_status, arguments: {order_id: A1008}}
      - {answer: These are the first eight.}
    status: gave_up
    partial: true
    answer: These are the first eight.

# Agents and plans
- text: 分析上周的销售数据并写一份摘要
  tags: [run, plan]
  run:
    results:
      analyse_sales: [{result: {findings: 销售额上升。, rows: []}}]
      write_summary: [{result: 上升。}]
    status: done
    answer: 上升。
    steps:
      - {route: sales_report, arguments: {period: 上周}}
      - {route: analyse_sales}
      - {route: write_summary, arguments: {text: 销售额上升。}}
- text: Analyse last week's sales and write a summary
  tags: [run, plan]
  run:
    plan: sales_report
    results: {analyse_sales: [{result: null}]}
    status: done
    steps: [{route: analyse_sales, status: empty}]
- text: Analyse last week's sales and write a summary
  tags: [run, plan]
  run:
    plan: sales_report
    results:
      analyse_sales: [{result: {findings: 7}}, {result: {findings: Sales rose., rows: []}}]
      write_summary: [{result: Up.}]
    model: [{route: analyse_sales, arguments: {period: last week}}]
    status: done
    steps:
      - {route: analyse_sales, status: failed}
      - {route: analyse_sales, status: ok}
      - {route: write_summary, status: ok}
- text: Analyse last week's sales and write a summary
  tags: [run, plan]
  run:
    results: {analyse_sales: [{result: {findings: Sales rose., rows: []}}], write_summary: [{error: down}]}
    model:
      - plan:
          - {route: analyse_sales}
          - {route: write_summary, arguments: {text: "{analyse_sales.findings}"}}
      - {route: null} # It has no correction to offer.
      - {give_up: The writer cannot either.} # The fallback, which is an agent.
      - plan: [{id: again, route: analyse_sales, arguments: {by: region}}]
      - {answer: Sales rose.}
    status: done
    steps:
      - {route: analyse_sales, status: ok}
      - {route: write_summary, status: failed}
      - {route: writer_agent, status: failed}
      - {route: analyse_sales, arguments: {by: region}, status: ok}
- text: Analyse last week's sales and write a summary
  tags: [run, plan]
  run:
    model:
      - plan: [{route: write_summary, arguments: {text: "{nobody.findings}"}}]
      - {give_up: No plan works.}
    status: gave_up
    steps: []
- text: ask the analyst why A1002 came back
  tags: [run, agent]
  run:
    results: {search_documents: [{result: the returns policy}]}
    model:
      - {route: analyst_agent, arguments: {task: "Why did A1002 come back?"}}
      - {route: refund_order, arguments: {order_id: A1002}} # Not one of its routes.
      - {route: search_documents, arguments: {query: returns}}
      - {answer: The documents do not say.}
    status: done
    steps: [{route: analyst_agent}, {route: search_documents}]

# Memory
- text: 请记住我对花生过敏
  tags: [run, memory]
  run:
    results: {remember_fact: [{result: 记下了}]}
    user: [approve]
    status: done
    steps: [{route: remember_fact, arguments: {text: 我对花生过敏}}]
- text: Do you remember my shoe size?
  tags: [run, memory]
  run:
    results: {recall_fact: [{result: [I wear size 9]}]}
    status: done
    steps: [{route: recall_fact, status: ok}]
