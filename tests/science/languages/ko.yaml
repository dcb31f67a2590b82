- class: event
  pages:
    https://ksme-fall.example/: |
      <title>2027 한국해양생태학회 추계학술대회</title>
      <nav><a href=/>행사 개요</a> <a href=/cfp>논문 모집</a> <a href=/program>프로그램</a> <a href=/reg>사전 등록</a></nav>
      <h1>2027 한국해양생태학회 추계학술대회</h1>
      <ul><li>일시 : 2027년 11월 4일(목) ~ 5일(금)<li>장소 : 부산 벡스코 제2전시장<li>주최 : 한국해양생태학회</ul>
      <h2>주요 일정</h2><table><tr><th>논문 제출 마감<td>2027. 9. 17.(금)<tr><th>심사 결과 통보<td>2027. 10. 1.(금)<tr><th>최종본 제출<td>2027. 10. 15.(금)<tr><th>사전등록 마감<td>2027. 10. 22.(금)</table>
      <h2>모집 분야</h2><ul><li>갯벌 생태계<li>해양 미세플라스틱<li>기후변화와 수산자원</ul>
      <h2>초청 강연</h2><p>박지훈 교수 (서울대학교)</p><p>최은영 박사 (한국해양과학기술원)</p>
      <h2>조직위원회</h2><p>조직위원장 : 김태호(부경대학교)</p><p>조직위원 : 이수진(제주대학교), 정민우(전남대학교), 한가람(인하대학교)</p>
      <p>문의 : office@ksme.example</p>
  expect: {class: conference, start_date: "2027-11-04", end_date: "2027-11-05", city: 부산, country: KR, deadline: "2027-09-17", notification: "2027-10-01",
    camera_ready: "2027-10-15", contact_email: office@ksme.example, topics: [갯벌 생태계, 해양 미세플라스틱, 기후변화와 수산자원], speakers: [박지훈, 최은영], organizers: [김태호, 이수진, 정민우, 한가람]}
- class: organization
  pages:
    https://battery-lab.example/: |
      <title>차세대 전지 연구실</title><nav><a href=/>홈</a> <a href=/r>연구 분야</a> <a href=/m>구성원</a> <a href=/p>연구 실적</a></nav>
      <h1>차세대 전지 연구실</h1><p>한양대학교 에너지공학과 차세대 전지 연구실에 오신 것을 환영합니다. 우리 연구실은 전고체 전지를 연구합니다.</p>
    https://battery-lab.example/m: |
      <title>구성원</title><nav><a href=/>홈</a> <a href=/r>연구 분야</a> <a href=/m>구성원</a> <a href=/p>연구 실적</a></nav>
      <h2>지도교수</h2><div><h4>윤성호 교수</h4><p>이메일: shyoon@hanyang.example</div>
      <h2>박사과정</h2><div><h4>강다은</h4><p>연구분야: 고체 전해질</div><div><h4>오 준</h4><p>연구분야: 리튬 금속</div>
      <h2>석사과정</h2><div><h4>남궁민</h4><p>연구분야: 양극재</div><div><h4>배슬기</h4><p>연구분야: 전극 공정</div>
      <h2>졸업생</h2><ul><li>서지원 (석사, 2025) - 삼성SDI<li>문하늘 (박사, 2024) - 한국화학연구원</ul>
  expect: {name: 차세대 전지 연구실, institution: 한양대학교, members: [윤성호 faculty, 강다은 phd, 오준 phd, 남궁민 master, 배슬기 master, 서지원 alumni, 문하늘 alumni]}
- class: person
  pages:
    https://hyejin.example/: |
      <title>임혜진</title><h1>임혜진</h1><p>안녕하세요. 저는 고려대학교 언어학과에서 박사과정을 밟고 있습니다. 경북대학교에서 석사 학위를 받았습니다.</p>
      <p>이메일: hyejin@korea.example</p><h2>연구 분야</h2><p>음운론, 방언학</p><h2>학력</h2><ul><li>2021 - 2023 경북대학교 국어국문학과 석사</ul>
  expect: {name: 임혜진, position: phd, affiliation: 고려대학교, email: hyejin@korea.example}
- class: event
  pages:
    https://hclt.example/: |
      <title>HCLP 2026</title><h1>제38회 한글 및 언어처리 학술대회</h1><h3>2026년 10월 15일(목)~16일(금), 제주 국제컨벤션센터</h3>
      <h2>초대의 글</h2><p>제38회 한글 및 언어처리 학술대회(HCLP 2026)를 오는 10월 제주에서 개최합니다. 많은 논문 투고 바랍니다.</p>
      <h2>논문 모집 분야</h2><p>- 형태소 분석<br>- 기계 번역<br>- 질의응답</p>
      <h2>주요 일정</h2><p>□ 논문 접수 마감: 8월 28일(금) → 9월 4일(금) (연장)<br>□ 심사결과 통보: 9월 21일(월)<br>□ 최종 논문 제출: 9월 28일(월)까지</p>
      <h2>조직</h2><table><tr><th>구분<th>성명<th>소속<tr><td>대회장<td>나승훈<td>전북대학교<tr><td>조직위원장<td>임희석<td>고려대학교<tr><td>조직위원<td>김학수<td>건국대학교</table>
      <h2>프로그램 위원</h2><p>강승식(국민대), 고영중(성균관대), 이창기(강원대), 차정원(창원대)</p>
  expect: {class: conference, name: 제38회 한글 및 언어처리 학술대회, acronym: HCLP, start_date: "2026-10-15", end_date: "2026-10-16", city: 제주, country: KR, deadline: "2026-09-04", notification: "2026-09-21", camera_ready: "2026-09-28",
    topics: [형태소 분석, 기계 번역, 질의응답], organizers: [나승훈, 임희석, 김학수], committee: [강승식, 고영중, 이창기, 차정원]}
- class: person
  pages:
    https://profkim.example/: |
      <title>김도윤 교수</title><h2>김도윤 (Doyun Kim)</h2><p>조교수<br>KAIST 기계공학과</p><p>E-mail: doyun@kaist.example</p><h3>학력</h3><p>2018 서울대학교 공학박사</p><h3>경력</h3><p>2021 – 현재 KAIST 조교수<br>2018 – 2021 MIT 박사후연구원</p>
  expect: {position: faculty, affiliation: KAIST, email: doyun@kaist.example}
- class: event
  pages:
    https://graph-ws.example/: |
      <title>제5회 그래프 학습 워크숍 (GLW 2027)</title><nav><a href=/m0/>홈</a> <a href=/m1/>논문모집</a> <a href=/m2/>조직위원회</a> <a href=/m3/>프로그램</a></nav>
      <h1>제5회 그래프 학습 워크숍 (GLW 2027)</h1>
      <p>본 워크숍은 KGC 2027과 공동 개최됩니다.<p>일시: 2027년 6월 23일(수)
      <h2>주요 일정</h2><p>논문 제출 마감: 2027년 4월 16일<p>결과 통보: 2027년 5월 14일<h2>공지사항</h2><p>논문 제출 마감이 4월 30일까지 연장되었습니다.
  expect: {colocated_with: KGC, deadline: "2027-04-30"}
