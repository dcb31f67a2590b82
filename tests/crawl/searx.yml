# Settings for Debian's python3-searx. Its only engine is the test's own server.
general: {debug: false, instance_name: test, contact_url: false}
brand: {git_url: "", git_branch: "", issue_url: "", docs_url: "", public_instances: "", wiki_url: "", twitter_url: ""}
search: {safe_search: 0, autocomplete: "", default_lang: "", ban_time_on_fail: 5, max_ban_time_on_fail: 120}
server:
  port: $port
  bind_address: 127.0.0.1
  secret_key: only-for-tests
  base_url: false
  image_proxy: false
  http_protocol_version: "1.0"
  method: GET
  default_http_headers: {}
ui: {static_path: "$themes", templates_path: "$themes", default_theme: oscar, default_locale: "", theme_args: {oscar_style: logicodev}}
outgoing: {request_timeout: 20.0, useragent_suffix: "", pool_connections: 2, pool_maxsize: 2}
engines:
  - name: loopback
    engine: json_engine
    shortcut: lo
    categories: general
    enable_http: true
    paging: true
    search_url: "$engine/find?q={query}&page={pageno}"
    results_query: hits
    url_query: link
    title_query: name
    content_query: name
locales: {en: English}
doi_resolvers: {none: "$engine/"}
default_doi_resolver: none
