routes:
  - id: create_backup
    description: Take a backup or snapshot of a database now.
    keywords: [take a backup, take a snapshot, 做备份, 备份数据库]
    examples:
      - Back up the orders database
      - Take a snapshot of prod before the release
      - 备份一下用户库
      - 给生产库做个全量备份
    risk: write

  - id: restore_backup
    description: 用备份覆盖数据库，恢复到之前的状态。
    keywords: [restore, point-in-time recovery, 恢复备份, 回档]
    examples:
      - Restore staging from last night's backup
      - Roll the database back to 9am
      - 用昨天的备份恢复订单库
      - 把数据库回档到今天凌晨
    risk: dangerous

  - id: list_backups
    description: List existing backups with their time, size and result.
    keywords: [list backups, backup history, 备份列表, 备份记录]
    examples:
      - Show the backups for the orders database
      - Did last night's backup succeed?
      - 查看备份列表
      - 最近一次备份是什么时候
    risk: read

  - id: grant_privileges
    description: Give a database account privileges on a database or table.
    keywords: [grant, give access, 授权, 开权限]
    examples:
      - Grant SELECT on orders to the analyst account
      - Give the app user write access to billing
      - 给报表账号开只读权限
      - 授权开发账号访问测试库
    risk: write

  - id: revoke_privileges
    description: 收回数据库账号的权限。
    keywords: [revoke, remove privileges, 回收权限, 撤销授权]
    examples:
      - Revoke DELETE from the app user
      - Remove the intern account's access to prod
      - 回收外包账号的权限
      - 撤销测试账号对订单表的写权限
    risk: dangerous

  - id: show_privileges
    description: Show what an account may do, or which accounts can reach a table.
    keywords: [show grants, who has access, 查权限, 权限列表]
    examples:
      - What privileges does the app user have?
      - Who can write to the payments table?
      - 查看报表账号的权限
      - 哪些账号能访问用户表
    risk: read

  - id: list_sessions
    description: 查看当前的连接、正在执行的语句和锁等待。
    keywords: [active sessions, processlist, 当前连接, 锁等待]
    examples:
      - Show active connections
      - Which session is holding the lock?
      - 查看当前会话
      - 现在有哪些SQL在跑
    risk: read

  - id: kill_session
    description: Terminate a connection or a running query.
    keywords: [kill session, kill the query, 杀会话, 终止查询]
    examples:
      - Kill session 4821
      - Terminate the query that's blocking everything
      - 杀掉这个会话
      - 终止那条正在跑的查询
    risk: dangerous

  - id: create_index
    description: Build a new index on a table.
    keywords: [create index, add an index, 建索引, 加索引]
    examples:
      - Create an index on orders.customer_id
      - Add a unique index on the email column
      - 给订单表的时间字段加索引
      - 建一个联合索引
    risk: write

  - id: drop_index
    description: 删除表上的索引。
    keywords: [drop index, remove the index, 删索引, 删除索引]
    examples:
      - Drop the index idx_orders_status
      - Remove the unused index on users
      - 删除订单表上的旧索引
      - 把这个重复的索引去掉
    risk: dangerous

  - id: list_indexes
    description: Show a table's indexes, their columns and how often they are used.
    keywords: [show indexes, index usage, 查看索引, 索引列表]
    examples:
      - What indexes does the orders table have?
      - Show unused indexes
      - 用户表有哪些索引
      - 看一下索引的使用情况
    risk: read

  - id: enable_read_only
    description: Put a whole database in read-only mode so that it rejects all writes.
    keywords: [turn on read-only, block writes, 开启只读, 设为只读]
    examples:
      - Put the database in read-only mode
      - Block all writes on prod during maintenance
      - 把主库设为只读
      - 开启只读模式
    risk: dangerous

  - id: disable_read_only
    description: 关闭数据库的只读模式，重新允许写入。
    keywords: [turn off read-only, allow writes, 关闭只读, 解除只读]
    examples:
      - Turn off read-only mode
      - Make the database writable again
      - 解除主库的只读
      - 维护结束了，恢复写入
    risk: write

  - id: slow_queries
    description: 查看慢查询日志，统计过去最耗时的语句。
    keywords: [slow queries, slow log, 慢查询, 慢SQL]
    examples:
      - Show yesterday's slow queries
      - Which statements took longest this week?
      - 看一下慢查询日志
      - 昨天最慢的十条SQL
    risk: read

  - id: replication_status
    description: Show the health and lag of the replicas.
    keywords: [replication lag, replica status, 主从延迟, 复制状态]
    examples:
      - What's the replication lag?
      - Are all replicas in sync?
      - 主从延迟多少
      - 从库同步正常吗
    risk: read

  - id: storage_usage
    description: 查看磁盘用量以及各库各表的大小。
    keywords: [disk usage, table size, 磁盘空间, 表大小]
    examples:
      - How much disk space is left?
      - Show the largest tables
      - 数据库占了多少空间
      - 查一下日志表有多大
    risk: read
