classes:
  report: {show: [company, year, revenue, profit]}
slots:
  report.name: {type: text, find: []}
  report.company: {type: company, inverse: reports, find: []}
  company.reports: {type: report, many: true, find: []}
  report.year: {type: year, find: []}
  report.revenue: {type: money, find: []}
  report.profit: {type: money, find: []}
documents:
  filing:
    gives: {class: report}
    url: /reports/
    has: article.filing
    parts:
      title: {select: h1, slot: name, required: true}
      year: {select: h1, slot: year}
      issuer: {select: a.issuer, slot: company}
      summary: {start: ^Summary$, stop: ^Key figures$}
      revenue: {start: ^Revenue\n, stop: $, slot: revenue, required: true}
      profit: {start: ^Net profit\n, stop: $, slot: profit}
