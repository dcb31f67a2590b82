- class: event
  pages:
    https://koke-sympo.example/2027/: |
      <title>第18回 コケ植物科学シンポジウム (BSS2027)</title>
      <ul><li><a href=./>トップ</a><li><a href=cfp.html>発表募集</a><li><a href=program.html>プログラム</a><li><a href=sanka.html>参加申込</a></ul>
      <h1>第18回 コケ植物科学シンポジウム (BSS2027)</h1>
      <h2>開催概要</h2><dl><dt>日　時<dd>令和9年9月8日（水）～10日（金）<dt>会　場<dd>金沢市文化ホール（石川県金沢市高岡町15-1）<dt>主　催<dd>日本コケ植物学会</dl>
      <h2>重要日程</h2><ul><li>発表申込締切：２０２７年６月１８日（金）<li>採否通知：7月9日（金）<li>カメラレディ原稿締切：8月6日（金）<li>参加申込締切：8月27日（金）</ul>
      <h2>対象分野</h2><ul><li>分類と系統<li>乾燥耐性の生理<li>都市緑化への応用</ul>
      <h2>招待講演</h2><p>長谷部 光一 氏（基礎生物学研究所）</p><p>「コケから見た陸上植物の進化」</p>
      <h2>実行委員会</h2><table><tr><td>委員長<td>西田 智子（金沢大学）<tr><td>幹事<td>小松原 健（富山大学）<tr><td>会計<td>森 由香里（石川県立大学）</table>
      <h2>プログラム委員</h2><p>秋山 弘樹（兵庫県立大）、嶋村 正人（広島大）、藤田 知美（北大）</p>
      <h2>お問い合わせ</h2><p>bss2027 [at] koke.example</p>
  expect: {class: conference, name: 第18回 コケ植物科学シンポジウム, acronym: BSS, start_date: "2027-09-08", end_date: "2027-09-10", city: 金沢, country: JP,
    deadline: "2027-06-18", notification: "2027-07-09", camera_ready: "2027-08-06", contact_email: bss2027@koke.example,
    topics: [分類と系統, 乾燥耐性の生理, 都市緑化への応用], speakers: [長谷部 光一], organizers: [西田 智子, 小松原 健, 森 由香里], committee: [秋山 弘樹, 嶋村 正人, 藤田 知美]}
- class: organization
  pages:
    https://hoshino-lab.example/index-j.html: |
      <title>星野研究室 | 東北大学大学院理学研究科</title><nav><a href=index-j.html>ホーム</a> <a href=kenkyu.html>研究内容</a> <a href=member-j.html>メンバー</a> <a href=gyoseki.html>研究業績</a></nav>
      <h1>星野研究室</h1><p>当研究室では、火山噴火のしくみを観測と実験から研究しています。</p>
    https://hoshino-lab.example/member-j.html: |
      <title>メンバー | 星野研究室</title><nav><a href=index-j.html>ホーム</a> <a href=kenkyu.html>研究内容</a> <a href=member-j.html>メンバー</a> <a href=gyoseki.html>研究業績</a></nav>
      <h2>スタッフ</h2><table><tr><td>教授<td>星野　隆志<td>hoshino@tohoku.example<tr><td>助教<td>宇佐美　葵<td>usami@tohoku.example<tr><td>秘書<td>千葉　恵子<td></table>
      <h2>学生</h2><ul><li>D2　及川 蓮<li>M2　鵜飼 さくら<li>M1　佐々木 悠真<li>B4　早乙女 凜</ul>
      <h2>卒業生</h2><h3>2025年度</h3><ul><li>菊池 大輝（修士、気象庁）<li>八重樫 翼（学士）</ul>
  expect: {name: 星野研究室, institution: 東北大学, members: [星野 隆志 faculty, 宇佐美 葵 faculty, 千葉 恵子 staff, 及川 蓮 phd, 鵜飼 さくら master, 佐々木 悠真 master,
    早乙女 凜 undergraduate, 菊池 大輝 alumni, 八重樫 翼 alumni]}
- class: person
  pages:
    https://kurosawa.example/: |
      <title>黒澤 真紀のホームページ</title><h1>黒澤 真紀（くろさわ まき）</h1><p>九州大学 大学院経済学研究院 准教授</p><p>E-mail: kurosawa@kyushu.example</p>
      <h2>研究分野</h2><p>労働経済学</p><h2>略歴</h2><ul><li>2012年3月 一橋大学大学院経済学研究科 博士後期課程修了<li>2012年4月 小樽商科大学 講師<li>2019年4月より現職</ul>
  expect: {name: 黒澤 真紀, position: faculty, affiliation: 九州大学, email: kurosawa@kyushu.example}
- class: event
  pages:
    https://kenkyu.example/meet/: |
      <title>研究集会「結び目と低次元トポロジー」</title><h1>研究集会「結び目と低次元トポロジー」</h1>
      <p>下記の要領で研究集会を開催いたします。</p><p>日程：2025年12月22日（月）－12月24日（水）<br>場所：京都大学数理解析研究所 420号室<br>世話人：鎌田聖二（大阪大学）、中村伊南沙（佐賀大学）</p>
      <h2>講演者</h2><ul><li>大槻 知忠（京都大学）<li>茂手木 公彦（日本大学）<li>Jessica Purcell (Monash University)</ul><p>連絡先：kamada(at)math.example</p>
  expect: {class: workshop, start_date: "2025-12-22", end_date: "2025-12-24", country: JP, organizers: [鎌田聖二, 中村伊南沙], speakers: [大槻 知忠, 茂手木 公彦, Jessica Purcell], contact_email: kamada@math.example}
- class: event
  pages:
    https://taiwa-ws.example/: |
      <title>第9回 音声対話応用ワークショップ（WSIA2027）</title><nav><a href=/m0/>ホーム</a> <a href=/m1/>発表募集</a> <a href=/m2/>プログラム</a> <a href=/m3/>参加登録</a></nav>
      <h1>第9回 音声対話応用ワークショップ（WSIA2027）</h1>
      <p>本ワークショップはSPEAK2027の併催イベントとして開催します。<p>日時：2027年9月2日(木)
      <h2>重要日程</h2><p>発表申込締切：6月11日(金)<p>採否通知：7月2日(金)<h2>新着情報</h2><p>発表申込の締切を6月18日(金)まで延長しました。
  expect: {acronym: WSIA, colocated_with: SPEAK, deadline: "2027-06-18"}
- class: organization
  pages:
    https://nishino-lab.example/: |
      <title>西野研究室</title><nav><a href=/>トップ</a> <a href=member.html>メンバー</a></nav><h1>西野研究室</h1><p>当研究室は千葉大学で光学の研究をしています。
    https://nishino-lab.example/member.html: |
      <title>西野研究室</title><div>We use cookies to improve your experience and to count the visits to this site.</div><h2>メンバー</h2><p>教授 西野 誠<br>M1 山田 太郎<br>M2 佐藤 花子
  expect: {members: [西野 誠 faculty, 山田 太郎 master, 佐藤 花子 master]}
