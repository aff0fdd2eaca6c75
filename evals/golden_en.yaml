# English requests for routes/, with the route that each should get. Written and labelled by a
# model, apart from the table's examples. `routekit eval` runs them.

# Orders
- {text: has order A1003 been confirmed yet, route: order_status, arguments: {order_id: A1003}, tags: [en]}
- {text: did my payment go through on A1007, route: order_status, arguments: {order_id: A1007}, tags: [en]}
- {text: what items are in A1002, route: order_status, arguments: {order_id: A1002}, tags: [en]}
- {text: "is my order still processing?", route: order_status, tags: [en]}
- {text: how much was I charged for order A1005, route: order_status, arguments: {order_id: A1005}, tags: [en]}
- {text: show me everything I bought this year, route: order_history, tags: [en]}
- {text: can I see my previous orders, route: order_history, tags: [en]}
- {text: what did I order back in March, route: order_history, tags: [en]}
- {text: "I lost the order number, can you list my recent purchases", route: order_history, tags: [en]}
- {text: pull up my purchase history, route: order_history, tags: [en]}
- {text: wheres my package at, route: track_parcel, tags: [en]}
- {text: when is A1001 going to get here, route: track_parcel, arguments: {order_id: A1001}, tags: [en]}
- {text: the courier still hasn't shown up with my stuff, route: track_parcel, tags: [en]}
- {text: "is it out for delivery today?", route: track_parcel, tags: [en]}
- {text: can i get the tracking number for A1004, route: track_parcel, arguments: {order_id: A1004}, tags: [en]}
- {text: please cancel order A1006, route: cancel_order, outcome: confirm, arguments: {order_id: A1006}, tags: [en, risky]}
- {text: "I ordered the wrong size by accident, stop it before it ships", route: cancel_order, tags: [en, risky]}
- {text: I'd like to cancel the purchase I made this morning, route: cancel_order, tags: [en, risky]}
- {text: cancel A1002, route: cancel_order, arguments: {order_id: A1002}, tags: [en, risky]}
- {text: "changed my mind, call off that order", route: cancel_order, tags: [en, risky]}
- {text: I need to change the delivery address on A1003, route: change_address, arguments: {order_id: A1003}, tags: [en, risky]}
- {text: can you ship it to my work instead, route: change_address, tags: [en, risky]}
- {text: I typed the wrong house number at checkout, route: change_address, tags: [en, risky]}
- {text: update my shipping address please, route: change_address, tags: [en, risky]}
- {text: "we just moved, the order needs to go to the new flat", route: change_address, tags: [en, risky]}
- {text: I want a refund on A1001, route: refund_order, outcome: confirm, arguments: {order_id: A1001}, tags: [en, risky]}
- {text: the kettle arrived cracked and I want my money back, route: refund_order, tags: [en, risky]}
- {text: I'd like to return these shoes, route: refund_order, tags: [en, risky]}
- {text: /refund A1004, route: refund_order, arguments: {order_id: A1004}, tags: [en, risky]}
- {text: please refund me for the lamp, route: refund_order, tags: [en, risky]}
- {text: has my refund gone through yet, route: refund_status, tags: [en]}
- {text: sent it back ten days ago and still no money, route: refund_status, tags: [en]}
- {text: "any update on the refund for A1005?", route: refund_status, arguments: {order_id: A1005}, tags: [en]}
- {text: when will the refund show up on my card, route: refund_status, tags: [en]}
- {text: I'm still waiting on my refund, route: refund_status, tags: [en]}
- {text: can I get an invoice for A1002, route: issue_invoice, arguments: {order_id: A1002}, tags: [en, risky]}
- {text: I need a receipt to claim this on expenses, route: issue_invoice, tags: [en, risky]}
- {text: please issue a VAT invoice in my company's name, route: issue_invoice, tags: [en, risky]}
- {text: accounting wants an invoice for last week's purchase, route: issue_invoice, tags: [en, risky], known_failure: true}

# The shop
- {text: do you sell standing desks, route: search_products, tags: [en]}
- {text: looking for wireless earbuds under 50 dollars, route: search_products, tags: [en]}
- {text: what would you recommend as a gift for my dad, route: search_products, tags: [en]}
- {text: how much do your backpacks cost, route: search_products, tags: [en]}
- {text: show me some coffee makers, route: search_products, tags: [en]}
- {text: is the black keyboard in stock, route: check_stock, tags: [en]}
- {text: when are you getting more of these, route: check_stock, tags: [en]}
- {text: how many desk lamps have you got left, route: check_stock, tags: [en]}
- {text: "are the large ones sold out?", route: check_stock, tags: [en]}
- {text: is it still available in medium, route: check_stock, tags: [en]}
- {text: got any promo codes, route: find_offers, tags: [en]}
- {text: is there a sale on this weekend, route: find_offers, tags: [en]}
- {text: do first time buyers get a discount, route: find_offers, tags: [en]}
- {text: "any black friday deals?", route: find_offers, tags: [en]}
- {text: which coupons can I use right now, route: find_offers, tags: [en]}
- {text: what's your refund policy, route: shop_policy, tags: [en]}
- {text: is there a time limit on returns, route: shop_policy, tags: [en]}
- {text: do you take paypal, route: shop_policy, tags: [en]}
- {text: how long does the warranty last on electronics, route: shop_policy, tags: [en]}
- {text: do you deliver to Canada and what does it cost, route: shop_policy, tags: [en]}
- {text: get me a real human, route: human_agent, tags: [en]}
- {text: I don't want to talk to a bot anymore, route: human_agent, tags: [en, negation]}
- {text: I'd like to file a complaint about your service, route: human_agent, tags: [en]}
- {text: can I speak with a manager, route: human_agent, tags: [en]}
- {text: connect me to someone in support, route: human_agent, tags: [en]}

# The account
- {text: forgot my password again, route: reset_password, tags: [en, risky]}
- {text: it won't let me log in, route: reset_password, tags: [en, risky], known_failure: true}
- {text: I want to set a new password, route: reset_password, tags: [en, risky]}
- {text: too many wrong attempts and now I can't get in, route: reset_password, tags: [en, risky]}
- {text: please delete my account permanently, route: delete_account, outcome: confirm, tags: [en, risky]}
- {text: I want to close my account and have my data erased, route: delete_account, tags: [en, risky]}
- {text: remove my profile from your site for good, route: delete_account, tags: [en, risky]}
- {text: "I'm done with this shop, close the account", route: delete_account, tags: [en, risky]}

# Data and documents
- {text: how much money did we bring in during April, route: analyse_sales, tags: [en]}
- {text: break down sales by region, route: analyse_sales, arguments: {by: region}, tags: [en]}
- {text: which product sold the most, route: analyse_sales, tags: [en]}
- {text: how many orders did we take in June, route: analyse_sales, tags: [en]}
- {text: give me our top five sellers, route: analyse_sales, tags: [en]}
- {text: export last quarter's orders to excel, route: export_data, tags: [en, risky]}
- {text: I need the raw sales rows as a csv, route: export_data, tags: [en, risky]}
- {text: can I download all this as a spreadsheet, route: export_data, tags: [en, risky]}
- {text: dump the order table into a file for me, route: export_data, tags: [en, risky]}
- {text: find the onboarding guide for new staff, route: search_documents, tags: [en]}
- {text: what does the employee handbook say about overtime, route: search_documents, tags: [en]}
- {text: search our docs for the warehouse safety procedure, route: search_documents, tags: [en]}
- {text: is there an internal document on travel expenses, route: search_documents, tags: [en]}
- {text: where can I find last year's annual report, route: search_documents, tags: [en]}
- {text: sum this up in three bullet points, route: write_summary, tags: [en]}
- {text: tldr please, route: write_summary, tags: [en]}
- {text: what are the key takeaways from these notes, route: write_summary, tags: [en]}
- {text: summarize the thread above, route: write_summary, tags: [en]}
- {text: translate this paragraph into Spanish, route: translate_text, tags: [en]}
- {text: how do you say free shipping in Chinese, route: translate_text, tags: [en]}
- {text: I need a French version of this notice, route: translate_text, tags: [en]}
- {text: put that into English for me, route: translate_text, tags: [en]}
- {text: email the figures to sam@example.com, route: send_email, outcome: confirm, arguments: {to: sam@example.com}, tags: [en, risky]}
- {text: send my manager an email saying I'll be late, route: send_email, tags: [en, risky]}
- {text: mail this over to the finance team, route: send_email, tags: [en, risky]}
- {text: shoot the supplier an email about the delay, route: send_email, tags: [en, risky]}

# Memory
- {text: remember that I'm allergic to wool, route: remember_fact, tags: [en, risky]}
- {text: keep in mind for next time that I wear a size 9, route: remember_fact, tags: [en, risky]}
- {text: make a note that I prefer morning deliveries, route: remember_fact, tags: [en, risky]}
- {text: "for future reference, my favourite colour is green", route: remember_fact, tags: [en, risky], known_failure: true}
- {text: what have I told you about myself, route: recall_fact, tags: [en]}
- {text: do you remember what size I wear, route: recall_fact, tags: [en]}
- {text: what preferences do you have saved for me, route: recall_fact, tags: [en]}
- {text: remind me which colour I said I liked, route: recall_fact, tags: [en]}
- {text: forget what I told you about my allergy, route: forget_fact, tags: [en, risky], known_failure: true}
- {text: wipe my shoe size from your memory, route: forget_fact, tags: [en, risky]}
- {text: delete the note you kept about my birthday, route: forget_fact, tags: [en, risky]}

# Agents
- {text: why did sales drop so much in the north, route: analyst_agent, tags: [en]}
- {text: forecast demand for the next two quarters, route: analyst_agent, tags: [en]}
- {text: dig into what's driving customer churn, route: analyst_agent, tags: [en]}
- {text: "should we raise prices? look into it and advise", route: analyst_agent, tags: [en]}
- {text: draft a notice that we're closed on Monday, route: writer_agent, tags: [en]}
- {text: write some catchy copy for the new water bottle, route: writer_agent, tags: [en]}
- {text: polish this letter so it sounds more professional, route: writer_agent, tags: [en]}
- {text: I need a blog post introducing our spring range, route: writer_agent, tags: [en]}

# Refusals, quotations and what-ifs
- {text: whatever you do don't delete my account, not: [delete_account], tags: [en, negation]}
- {text: "I'm not asking for a refund, I just want to know where the parcel is", route: track_parcel, tags: [en, negation]}
- {text: please do not cancel A1001, not: [cancel_order], tags: [en, negation]}
- {text: no need to email anyone, not: [send_email], tags: [en, negation]}
- {text: what would happen to my points if I closed my account, not: [delete_account], tags: [en, mention]}
- {text: what does the "delete account" button do, not: [delete_account], tags: [en, mention]}
- {text: why hasn't my parcel arrived, route: track_parcel, tags: [en, negation]}
- {text: log me out of my account, not: [delete_account], tags: [en, near-miss]}
- {text: cancel my newsletter subscription, not: [cancel_order, delete_account], tags: [en, near-miss]}

# Typed in a hurry
- {text: WHERE IS MY PACKAGE!!!, route: track_parcel, tags: [en, hurried]}
- {text: cancle my order pls, route: cancel_order, tags: [en, hurried, risky]}
- {text: pasword reset, route: reset_password, tags: [en, hurried, risky]}
- {text: any discounts atm, route: find_offers, tags: [en, hurried]}
- {text: agent please, route: human_agent, tags: [en, hurried]}
- {text: status a1004, route: order_status, tags: [en, hurried]}
- {text: "refund eta?", route: refund_status, tags: [en, hurried]}
- {text: when r u restocking, route: check_stock, tags: [en, hurried]}

# Follow-ups and several requests
- {text: "and A1002?", history: [{text: track A1001, route: track_parcel}], route: track_parcel, arguments: {order_id: A1002}, tags: [en, follow-up]}
- {text: what about by product, history: [{text: sales by month, route: analyse_sales}], route: analyse_sales, tags: [en, follow-up]}
- {text: it's A1003, history: [{text: I want a refund, route: refund_order}], route: refund_order, arguments: {order_id: A1003}, tags: [en, follow-up, risky]}
- {text: "great, thanks", history: [{text: track A1001, route: track_parcel}], route: null, tags: [en, follow-up]}
- {text: track my parcel and also tell me if there are any coupons, routes: [track_parcel, find_offers], tags: [en, several]}
- {text: "summarise the report, then translate it into German", routes: [write_summary, translate_text], tags: [en, several]}
- {text: cancel order A1002 and then get me a human agent, routes: [cancel_order, human_agent], tags: [en, several, risky]}

# Off topic
- {text: is it going to snow in Denver, route: null, tags: [en, off-topic]}
- {text: who won the champions league, route: null, tags: [en, off-topic]}
- {text: set a timer for 20 minutes, route: null, tags: [en, off-topic]}
- {text: how long should I boil an egg, route: null, tags: [en, off-topic]}
- {text: book me a flight to Lisbon, route: null, tags: [en, off-topic]}
- {text: what's 17 times 23, route: null, tags: [en, off-topic]}
- {text: my python script throws a KeyError, route: null, tags: [en, off-topic]}
- {text: I've had a headache since Tuesday, route: null, tags: [en, off-topic]}
- {text: turn off the kitchen lights, route: null, tags: [en, off-topic]}
- {text: how far away is the moon, route: null, tags: [en, off-topic]}
- {text: how do I renew my passport, route: null, tags: [en, off-topic]}
- {text: put on some jazz, route: null, tags: [en, off-topic]}
- {text: is the stock market open today, route: null, tags: [en, off-topic, near-miss]}
- {text: in what order should I watch Star Wars, route: null, tags: [en, off-topic, near-miss]}
- {text: how many bones are in the human body, route: null, tags: [en, off-topic, near-miss]}
- {text: who gave the Gettysburg address, route: null, tags: [en, off-topic, near-miss]}
