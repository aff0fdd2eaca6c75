settings:
  encoder: none
routes:
  - id: remember
    keywords: [remember, 记住]
    risk: write
    handler: {memory: {action: remember, scope: user}}
  - id: recall
    keywords: [recall, 还记得]
    risk: read
    handler: {memory: {action: recall, scope: user}}
  - id: track
    keywords: [track]
    risk: read
    parameters:
      required: [order_id]
      properties: {order_id: {type: string}, speed: {enum: [express, standard]}}
    extract: {order_id: 'A\d{4}'}
    handler: {command: [echo, "{order_id}"]}
