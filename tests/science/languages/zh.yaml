- class: event
  pages:
    https://cmsc2027.example/: |
      <title>第十二届全国土壤微生物学术研讨会</title>
      <nav><a href=/>首页</a> <a href=/zw.html>征文通知</a> <a href=/zz.html>组织机构</a> <a href=/rc.html>会议日程</a> <a href=/zc.html>会议注册</a></nav>
      <h1>第十二届全国土壤微生物学术研讨会（CSMS 2027）</h1>
      <p>第十二届全国土壤微生物学术研讨会（CSMS 2027）将于2027年10月15日至17日在湖南省长沙市召开。会议由中国土壤学会主办，湖南农业大学承办。上届会议于2025年在南京举行。</p>
      <h2>一、征文范围（包括但不限于）</h2><ul><li>根际微生物组<li>土壤碳氮循环<li>微生物肥料与生物修复</ul>
      <h2>二、重要日期</h2><p>投稿截止日期：<del>2027年6月1日</del> 2027年6月15日<br>录用通知日期：2027年7月20日<br>终稿提交日期：2027年8月10日</p>
      <h2>三、特邀报告</h2><ul><li>周明远 院士（中国科学院南京土壤研究所）<li>林晓雯 教授（厦门大学）</ul>
      <h2>四、联系方式</h2><p>联系人：王老师　邮箱：csms2027@hunau.example</p>
    https://cmsc2027.example/zz.html: |
      <title>组织机构 - CSMS 2027</title>
      <nav><a href=/>首页</a> <a href=/zw.html>征文通知</a> <a href=/zz.html>组织机构</a> <a href=/rc.html>会议日程</a> <a href=/zc.html>会议注册</a></nav>
      <h2>大会主席</h2><p>陈国栋（湖南农业大学）</p><p>赵　敏（浙江大学）</p>
      <h2>程序委员会（按姓氏拼音排序）</h2><table><tr><td>高　峰<td>清华大学<tr><td>何雨桐<td>南京农业大学<tr><td>欧阳文<td>武汉大学<tr><td>孙立新<td>中国农业科学院</table>
  expect: {class: conference, name: 第十二届全国土壤微生物学术研讨会, acronym: CSMS, start_date: "2027-10-15", end_date: "2027-10-17", city: 长沙, country: CN,
    deadline: "2027-06-15", notification: "2027-07-20", camera_ready: "2027-08-10", contact_email: csms2027@hunau.example,
    topics: [根际微生物组, 土壤碳氮循环, 微生物肥料与生物修复], speakers: [周明远, 林晓雯], organizers: [陈国栋, 赵敏], committee: [高峰, 何雨桐, 欧阳文, 孙立新]}
- class: event
  pages:
    https://twgeo.example/: |
      <html lang=en><title>2027 臺灣地理資訊學術研討會</title><h1>2027 臺灣地理資訊學術研討會</h1>
      <p>會議日期：民國116年5月21日（五）至5月22日（六）</p><p>會議地點：國立成功大學光復校區（臺南市東區大學路1號）</p>
      <h3>徵稿主題</h3><p>1. 遙測與影像分析<br>2. 空間資料探勘<br>3. 智慧城市應用</p>
      <h3>重要時程</h3><table><tr><td>論文投稿截止<td>2027/03/05<tr><td>審查結果通知<td>2027/04/02<tr><td>完稿上傳截止<td>2027/04/23<tr><td>早鳥報名截止<td>2027/04/30</table>
      <h3>議程委員</h3><p>黃俊傑、張雅婷、劉建宏、蔡佩珊</p>
  expect: {class: conference, start_date: "2027-05-21", end_date: "2027-05-22", city: 臺南, country: TW, deadline: "2027-03-05", notification: "2027-04-02",
    camera_ready: "2027-04-23", topics: [遙測與影像分析, 空間資料探勘, 智慧城市應用], committee: [黃俊傑, 張雅婷, 劉建宏, 蔡佩珊]}
- class: organization
  pages:
    https://mosslab.example/: |
      <title>苔藓生态课题组</title><nav><a href=/>首页</a> <a href=/yjfx.html>研究方向</a> <a href=/tdcy.html>团队成员</a> <a href=/lw.html>发表论文</a></nav>
      <h1>苔藓生态课题组</h1><p>本课题组隶属于云南大学生态与环境学院，主要从事高山苔藓植物的多样性研究。</p>
    https://mosslab.example/tdcy.html: |
      <title>团队成员</title><nav><a href=/>首页</a> <a href=/yjfx.html>研究方向</a> <a href=/tdcy.html>团队成员</a> <a href=/lw.html>发表论文</a></nav>
      <h2>教师</h2><div><h4>杨 立 群：</h4><p>职 称：教授，博士生导师<p>研究方向：苔藓分类</div><div><h4>许 静：</h4><p>职 称：讲师<p>研究方向：群落生态</div>
      <h2>在读博士生</h2><ul><li>马骁（2024级）<li>邓思远（2025级）<li>覃子涵（2026级）</ul>
      <h2>在读硕士生</h2><p>2025级：曹雪莹、彭　博、谭嘉怡</p>
      <h2>已毕业学生</h2><table><tr><th>姓名<th>学位<th>毕业去向<tr><td>方文杰<td>博士<td>华为<tr><td>罗一帆<td>硕士<td>昆明植物研究所</table>
  expect: {name: 苔藓生态课题组, institution: 云南大学, members: [杨立群 faculty, 许静 faculty, 马骁 phd, 邓思远 phd, 覃子涵 phd, 曹雪莹 master, 彭博 master, 谭嘉怡 master, 方文杰 alumni, 罗一帆 alumni]}
- class: person
  pages:
    https://shenyt.example/: |
      <title>沈雨婷的个人主页</title><h1>沈雨婷</h1>
      <p>我于2021年在武汉大学获得学士学位，目前是复旦大学大气与海洋科学系的三年级博士研究生，导师是吴建平教授。</p><p>邮箱：ytshen@fudan.example</p>
      <h2>研究兴趣</h2><p>台风、海气相互作用</p><h2>教育经历</h2><ul><li>2017.09-2021.06，武汉大学，本科</ul>
  expect: {name: 沈雨婷, position: phd, affiliation: 复旦大学, email: ytshen@fudan.example}
- class: publication
  pages:
    https://xuebao.example/article/1042.html: |
      <title>高寒草甸土壤呼吸对增温的响应</title><h1>高寒草甸土壤呼吸对增温的响应</h1><p>李春华，王志刚，张　蕾</p><p>兰州大学生态学院，甘肃 兰州 730000</p>
      <p>草地生态学报，2024，33（2）：45-56</p><h3>摘要</h3><p>为探究增温对高寒草甸土壤呼吸的影响，本研究连续三年测定了土壤呼吸速率。结果表明，增温显著提高了生长季的土壤呼吸。</p>
      <p>关键词：高寒草甸；土壤呼吸</p><p><a href=/1042.pdf>下载全文</a> <a href=/cite>引用本文</a></p>
  expect: {class: journal_article, name: 高寒草甸土壤呼吸对增温的响应, authors: [李春华, 王志刚, 张蕾], year: 2024}
- class: organization
  pages:
    https://ntulab.example/: |
      <title>奈米光電實驗室</title><h1>奈米光電實驗室 Nano Photonics Lab</h1><p>本實驗室隸屬於國立清華大學電機工程學系，研究領域為奈米雷射。</p>
      <h2>指導教授</h2><p>林志豪 博士</p><p>學歷：美國史丹佛大學電機博士</p><h2>實驗室成員</h2><h3>博士班</h3><p>陳冠宇 Kuan-Yu Chen</p><h3>碩士班</h3><p>碩二 王怡君</p><p>碩二 李承翰</p><p>碩一 吳宗翰</p><h3>專題生</h3><p>許家瑋 鄭雅文 謝孟軒</p>
      <h3>歷屆畢業生</h3><p>112級：洪子軒（台積電）、郭品妤（聯發科）</p>
  expect: {institution: 國立清華大學, members: [林志豪 faculty, 陳冠宇 phd, 王怡君 master, 李承翰 master, 吳宗翰 master, 許家瑋 undergraduate, 鄭雅文 undergraduate, 謝孟軒 undergraduate, 洪子軒 alumni, 郭品妤 alumni]}
- class: event
  pages:
    https://tuxuexi.example/: |
      <title>第三届图学习研讨会（GLS 2027）</title><nav><a href=/m0/>首页</a> <a href=/m1/>征文通知</a> <a href=/m2/>组织机构</a> <a href=/m3/>会议日程</a></nav>
      <h1>第三届图学习研讨会（GLS 2027）</h1>
      <p>本研讨会与CGC 2027同期举办。<p>时间：2027年10月22日<h2>重要日期</h2><p>征文截止：2027年7月1日<p>录用通知：2027年8月20日
  expect: {acronym: GLS, colocated_with: CGC}
- class: organization
  pages:
    https://cuihua.example/: |
      <title>纳米催化课题组</title><nav><a href=/>首页</a> <a href=team.html>团队成员</a></nav><h1>纳米催化课题组</h1><p>本课题组隶属于浙江大学化学系，主要从事纳米催化研究。
    https://cuihua.example/team.html: |
      <title>团队成员</title><h2>博士研究生</h2><p>赵雪、孙浩然<h2>硕士研究生</h2><p>吴昊　郑欣怡　黄磊
  expect: {members: [赵雪 phd, 孙浩然 phd, 吴昊 master, 郑欣怡 master, 黄磊 master]}
