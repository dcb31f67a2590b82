# page_model.json finds the pages of this class. Add slots here: training again leaves this file as it is.
format: 1
classes:
  "recipe": {single_page: true}
slots:
  "recipe.name":
    type: text
    find: [{in: title, weight: 2.2}, {in: headline}]
agents:
  "recipe": {class: "recipe"}
