# page_model.json finds the pages of this class. Add slots here: training again leaves this file as it is.
format: 1
classes:
  "wine": {single_page: true}
slots:
  "wine.name":
    type: text
    find: [{in: title, weight: 2.2}, {in: headline}]
agents:
  "wine": {class: "wine"}
