# Pages of any kind of site: errors, leftovers, news.

concepts:
  not_found: ["404", page not found, not found, file not found, page doesn't exist, page does not exist, "403 forbidden", access denied]
  redirecting: [redirecting, has moved, moved permanently, document moved]
  filler: [lorem ipsum, dolor sit amet, consectetur adipiscing, this is an example page, this is your first post, colorlib, paper title number, portfolio item number, this is an item in your portfolio, this is a description of a, every project has a beautiful feature showcase, this is a page not in th, sed do eiusmod]
  utility: [login, log in, sign in, sign up, search results, privacy, privacy policy, createaccount, terms, cookies, markdown, cookie policy, terms of use, terms and conditions, sitemap, site map, tags, categories, imprint, impressum, sample page, index of]
  news: [news, blog, post, announcement, newsletter, press release, latest news, all news, stories]
  post_marks: [min read, minute read, minutes read, posted on, posted by, published on, written by, read more, next post, previous post, share on, comments, posted in, filed under]
  commerce: [add to cart, book now, buy now, our services, testimonials, pricing, get a quote, our clients, shop now, checkout, free shipping, our products, wedding, customers]
  academic: [research*, universit*, phd, ph.d., professor, scien*, publication, laboratory, paper, institute, department, thesis, faculty, academic, doctoral]
  technical: [theorem, proof, lemma, algorithm, equation, matrix, dataset, experiment, analysis]
  home: [home, homepage, home page, welcome, index, about, about me, bio, biography, overview]
  contact: [contact, contact us, email, e-mail, mail, questions, inquiries, enquiries, queries, reach us, reach me, further information, more information, get in touch]
  webmaster: [webmaster, webadmin, noreply, no-reply, yourname, youremail, your-email, your email, domain.com, maintained by, template by]

cases:
  error_page:
    gives: {role: garbage}
    weight: 20
    title: {any: [not_found]}
    page: {shorter_than: 5000}
  error_message:
    gives: {role: garbage}
    weight: 20
    headline: {any: [not_found]}
    page: {shorter_than: 1500}
  redirect_stub:
    gives: {role: garbage}
    weight: 20
    top: {any: [redirecting]}
    page: {shorter_than: 400}
  redirect_title:
    gives: {role: garbage}
    weight: 20
    title: {any: [redirecting]}
    page: {shorter_than: 1000}
  empty_page:
    gives: {role: garbage}
    weight: 4
    page: {shorter_than: 12}
  template_filler:
    gives: {role: garbage}
    weight: 5
    text: {any: [filler]}
  filler_at_top:
    gives: {role: garbage}
    weight: 5
    top: {any: [filler]}
  utility_page:
    gives: {role: garbage}
    weight: 6
    name: {any: [utility]}
    page: {front: false}
  slides_or_poster:
    gives: {role: garbage}
    weight: 12
    page: {format: [pdf, postscript], landscape: true}

  named_as_news:
    gives: {role: message}
    weight: 6
    name: {any: [news]}
    page: {longer_than: 80}
  in_a_news_folder:
    gives: {role: message}
    weight: 6
    url: {pattern: '(?i)://[^/]+/(?:[^?]*/)?(?:_?posts?|blogs?|news|articles|writing|announcements?|stories)/[^/]'}
    page: {format: [html, text]}
  dated_url:
    gives: {role: message}
    weight: 6
    url: {pattern: '/(?:19|20)\d\d[/-][01]\d[/-][^/]*/?[^/]*[a-zA-Z]{3}', none: [paper_list, teaching, talks]}
    page: {format: [html, text]}
  marked_as_post:
    gives: {role: message}
    weight: 3.5
    top: {any: [post_marks], count: {date: 1}}
    page: {front: false, longer_than: 200}
  a_mail:
    gives: {role: message}
    page: {format: [mail]}
  a_feed:
    gives: {role: message}
    weight: 20
    page: {format: [feed]}
  news_without_science:
    gives: {role: message}
    weight: -10
    text: {none: [scholarly, academic, technical]}
    links: {none: [academic, event_menu, bio_sections]}
    page: {format: [html]}
  news_of_a_shop:
    gives: {role: message}
    weight: -10
    text: {any: [commerce], none: [scholarly]}
