# Model-written, as are the dialogues beside it.
routes:
  - id: stock_level
    description: Show how many units of an item are in stock.
    keywords: [in stock, stock level, 库存]
    examples: [How many do we have left?, 还剩多少件]
    parameters:
      type: object
      required: [sku]
      properties:
        sku: &sku {type: string, pattern: '^SKU-\d{3}$', description: Item code}
  - id: reorder_item
    description: Order more units of an item from its supplier.
    keywords: [reorder, restock, 补货]
    examples: [Order 40 more from the supplier, 再进一批货]
    risk: write
    parameters:
      type: object
      required: [sku, quantity]
      properties:
        sku: *sku
        quantity: {type: integer, minimum: 1, maximum: 5000, description: Number of units}
        needed_by: {type: string, format: date, description: Day by which it must arrive}
  - id: move_pallet
    description: 把托盘从一个库区移到另一个库区。
    keywords: [move, 移到, 移库]
    examples: [Take the pallet over to the dock, 把托盘挪过去]
    risk: write
    parameters:
      type: object
      required: [pallet, to_zone]
      properties:
        pallet: {type: string, pattern: '^P\d{4}$', description: 托盘编号}
        to_zone: {enum: [dock, freezer, mezzanine], description: 目标库区}
    synonyms: {to_zone: {dock: [月台], freezer: [冷库], mezzanine: [阁楼]}}
  - id: locate_pallet
    description: Find where a pallet is standing.
    keywords: [locate, where is, 在哪]
    examples: [Which aisle has that pallet?, 托盘放在什么位置]
  - id: shipment_status
    description: 查询一票发货的状态。
    keywords: [status, 状态]
    examples: [Has the truck left yet?, 货发出去了没有]
    parameters:
      type: object
      required: [shipment]
      properties:
        shipment: {type: string, pattern: '^SH-\d{5}$', description: Shipment number}
  - id: cancel_shipment
    description: Cancel a shipment that has not left.
    keywords: [cancel, 取消]
    examples: [Call off that shipment, 这票货不发了]
    risk: dangerous
    parameters:
      type: object
      required: [shipment_id]
      properties:
        shipment_id: {type: string, pattern: '^SH-\d{5}$', description: Shipment number}
  - id: book_courier
    description: Book a courier to collect parcels.
    keywords: [courier, 快递员]
    examples: [Get someone to collect these parcels, 叫人来取件]
    risk: write
    parameters:
      type: object
      required: [day, insured]
      properties:
        day: {type: string, format: date, description: Day of collection}
        insured: {type: boolean, description: Whether the parcels are insured}
  - id: create_picklist
    description: Start a new picking list.
    keywords: [picking list, 拣货单]
    examples: [Open a fresh list for the pickers, 开一张新的拣货清单]
    risk: write
    parameters:
      type: object
      required: [name]
      properties:
        name: {type: string, description: Name of the list}
  - id: who_is_on_shift
    description: Show who works on a given day.
    keywords: [on shift, 排班]
    examples: [Who is working?, 谁上班]
    parameters:
      type: object
      properties:
        date: {type: string, format: date, description: Day to look up}
