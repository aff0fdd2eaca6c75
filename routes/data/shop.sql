-- A small invented shop. Dates count back from today, so "last week" always has sales.
CREATE TABLE products (name TEXT PRIMARY KEY, chinese TEXT, words TEXT, price REAL, stock INTEGER);
INSERT INTO products VALUES
    ('wireless headphones', '蓝牙耳机', 'headphone 耳机', 259, 14),
    ('office keyboard', '办公键盘', 'keyboard 键盘', 189, 32),
    ('vacuum flask', '保温杯', 'flask 保温杯', 79, 0),
    ('desk lamp', '台灯', 'lamp 台灯', 129, 21),
    ('backpack', '双肩包', 'backpack 背包 双肩包', 149, 8);

CREATE TABLE orders (id TEXT PRIMARY KEY, day TEXT, product TEXT, region TEXT, state TEXT, mine INTEGER);
INSERT INTO orders VALUES
    ('A1001', date('now', 'localtime', '-2 days'), 'wireless headphones', 'East', 'dispatched', 1),
    ('A1002', date('now', 'localtime', '-9 days'), 'desk lamp', 'East', 'delivered', 1),
    ('A1003', date('now', 'localtime'), 'office keyboard', 'East', 'paid', 1),
    ('A1004', date('now', 'localtime', '-30 days'), 'vacuum flask', 'East', 'refunded', 1),
    ('A1005', date('now', 'localtime', '-1 days'), 'backpack', 'East', 'dispatched', 1);

-- Other customers' orders: four a day for a hundred days.
WITH RECURSIVE counter (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter WHERE n < 399)
INSERT INTO orders
SELECT 'B' || n, date('now', 'localtime', -(n / 4) || ' days'), products.name,
       CASE n * n % 7 WHEN 1 THEN 'South' WHEN 2 THEN 'North' WHEN 4 THEN 'East' ELSE 'West' END,
       'delivered', 0
FROM counter JOIN products ON products.rowid = 1 + (n * n + n / 3) % 11 % 5;

-- What the carrier reports. It has lost sight of A1005, which shows a fallback.
CREATE TABLE scans (order_id TEXT PRIMARY KEY, place TEXT, arrives TEXT);
INSERT INTO scans VALUES
    ('A1001', 'Hangzhou sorting centre', date('now', 'localtime', '+1 days')),
    ('A1002', 'delivered to the door', date('now', 'localtime', '-6 days')),
    ('A1004', 'returned to the shop', date('now', 'localtime', '-20 days'));

CREATE TABLE offers (code TEXT PRIMARY KEY, terms TEXT);
INSERT INTO offers VALUES
    ('WELCOME20', '首单满100减20 / 20 off a first order of 100 or more'),
    ('DESK10', '键盘和台灯九折 / 10% off keyboards and desk lamps');
