/** How a person's single-valued attributes are worded, where the value can be any name. */
export interface Frame {
  /** The value follows. */
  before: string;
  /** The value follows, if something else in the sentence points to this attribute too: one can move to Leeds or to pnpm. */
  maybeBefore?: string;
  /** The value comes first. */
  after?: string;
  /** In a sentence about a change, these make its one name the value. */
  hints?: string;
  /** The attribute has ended, whatever its value was. */
  ends?: string;
}

export const FRAMES = {
  home: {
    before: `(live|living|reside|settle|settled|settle_down)_(in|at|on) based_(in|out_of)
      (home|address|home_address)_be(|_in|_at) (rent|renting|bought|own)_a_(flat|house|place|room)_in
      (rent|renting|bought)_an_apartment_in resident_of new_(home|flat|apartment|house|place)_in 住 住在 住到
      居住(|在|于) 定居(|在|到) 常住(|在) 常驻(|在) 家在 (我|我们)家(在|住|住在) 家住(|在) 安家在 落户(|在)
      搬家(到|去) 现居 (住址|家庭住址)(是|在)`,
    maybeBefore: `(moved|relocated|emigrated)(|_back|_over|_out|_up|_down|_house)_(to|into)
      搬(到|去|回|来|至|进|回到) ended_up_in 移居(|到) 迁居`,
    after: `be_home 定居 安家 生活 居住 住 落脚 租房 租房住 买房 买了房`,
    hints: `moved_(house|south|north|east|west|abroad|away) sold_up relocated the_move
      new_(flat|apartment|house|place|home|address) (feel|feels)_like_home unpack unpacking unpacked settling_in 搬家
      搬完家 搬了家 新家 安顿`,
  },
  employer: {
    before: `(work|working)_(at|for) (teach|teaching)_at employed_(at|by) hired_(at|by) employer_be
      first_(day|week|month)_(at|with) day_one_at 入职 就职于 任职于 供职于 跳槽(到|去) 跳到 (公司|单位|东家)(是|叫)`,
    maybeBefore: `joined (job|role|position|gig)_(at|with) (started|starting)_(at|with) 加入 进了 去了`,
    after: `上班 工作 任职 就职 报到 入职 打工 教书 任教 干活`,
    hints: `(new|changed|switched|change)_(job|jobs|employer|company|gig) handed_in_my_notice
      (quit|left)_(my|the|that)_job laid_off poached headhunted 挖走 跳槽 换工作 换了工作 新工作 新公司 新东家 换公司
      换单位 换了(公司|单位|东家) 换东家 新单位`,
    ends: `(quit|left|lost)_(my|the|that)_job handed_in_my_notice laid_off unemployed between_jobs 辞职 离职 被裁
      失业 待业`,
  },
  job: {
    before: `(work|working|job|retrained)_as (job|title|job_title|occupation|profession)_be (职业|职位|岗位)是
      转(行|岗)(做|当|成)`,
    hints: `(changed|switched|new)_(career|careers|role|title) career_change promotion 转行 转岗 升职 改行`,
  },
  field: { before: `line_of_work_be` },
  name: {
    before: `name_be name_'s 我叫 (名字|姓名|全名)(是|叫)`,
    hints: `changed_my_name`,
  },
  nickname: {
    before: `(call|address)_(me|the_user)(|_as) refer_to_me_as go_by (prefer|like|want)_to_be_called
      (叫|喊|称呼|称|管)(我|用户)(|为|叫|做)`,
    hints: `nickname (outgrown|drop|hate|sick_of)_(that|the|my)_nickname 外号 昵称 绰号 称呼 小名`,
    ends: `(outgrown|drop|hate|sick_of)_(that|the|my)_nickname`,
  },
  school: {
    before: `(study|studying|student|enrolled)_at 就读(|于) 转学(到|去)`,
    maybeBefore: `go_to attend`,
    after: `上学 读书 就读 念书`,
    hints: `(changed|switched|new)_(school|schools) 转学`,
  },
} satisfies Record<string, Frame>;

export type Attribute = keyof typeof FRAMES;

/** Where one lives, without saying which place. */
export const DWELLING = /宿舍|酒店|宾馆|公司|附近|郊区|市区|乡下|城里|学校|医院|房|楼|层|院$|家$|一起|隔壁|对面|边$/;
/** What 在 X 工作 and 在 X 生活 hold when they tell what someone is doing, and not where. */
export const PURSUIT = /^(?:找|寻找|换|忙|做|努力|认真|拼命|远程|加班|熬夜|适应|交接|准备|考虑|享受|体验)/;
/** "A terrible cook" is no occupation. */
export const APPRAISAL =
  /^(good|great|bad|terrible|awful|decent|keen|amateur|hobby|nervous|slow|fast|lousy|poor|aspiring|former|业余|好|烂)$/i;
export const OCCUPATION_ENDING = /[a-z]{3}(?:ologist|ician|grapher)$|\p{Script=Han}[师師]$/u;
export const SCHOOL = /school|primary|elementary|academy|college|universit|[小中大]学|幼儿园|学院/i;

export const OCCUPATIONS = `engineer developer=dev programmer designer manager analyst scientist researcher architect
  consultant accountant lawyer solicitor nurse doctor physician surgeon dentist hygienist pharmacist therapist physio
  vet paramedic midwife teacher professor lecturer tutor student chef cook baker barista waiter waitress bartender
  driver pilot electrician plumber carpenter mechanic writer journalist translator photographer artist musician actor
  banker trader recruiter marketer librarian officer firefighter farmer founder director cto ceo cfo pm sre tester
  administrator receptionist cashier technician intern auditor realtor freelancer 工程师 程序员 设计师 经理 分析师
  研究员 架构师 顾问 会计 律师 护士 医生 药剂师 老师=教师 教授 学生 厨师 司机 电工 记者 翻译 摄影师 销售 运营 公务员
  警察 总监 主任 助理 行政 出纳 教练 实习生 自由职业 bookkeeper chemist economist physicist stylist florist paralegal
  surveyor assistant clerk coordinator specialist 专员 后端 前端 产品 研发 运维 算法 测试 开发`;

/** Lines of work. One person can have one of each list, as a marketer in a hospital does. */
export const FIELDS = [
  `finance banking insurance tech software healthcare medicine pharma biotech education academia retail hospitality
    construction manufacturing logistics publishing media advertising fashion gaming energy agriculture government
    law consulting telecoms aviation tourism 金融 银行 保险 互联网 软件 医疗 医药 教育 零售 餐饮 建筑 制造 制造业 物流
    出版 传媒 广告 游戏 能源 农业 法律 咨询 通信 旅游 房地产 电商 外贸`,
  `finance marketing sales accounting hr recruiting recruitment engineering design operations procurement research
    support security compliance legal communications 金融 财务 市场 营销 销售 人力 人事 招聘 设计 运营 采购 客服 法务 公关`,
];

/** One job can go by any of the names in a row. */
export const OVERLAPPING_FIELDS = [
  `finance banking insurance accounting 金融 银行 保险 财务`,
  `tech software gaming telecoms 互联网 软件 游戏 电商 通信`,
  `healthcare medicine pharma biotech 医疗 医药`,
  `education academia 教育`,
  `media publishing advertising 传媒 出版 广告`,
  `retail fashion 零售 电商 外贸`,
  `hospitality tourism 餐饮 旅游`,
  `construction 建筑 房地产`,
  `manufacturing 制造 制造业`,
  `marketing communications 市场 营销 公关`,
  `hr recruiting recruitment 人力 人事 招聘`,
  `law legal compliance 法律 法务`,
  `engineering security research`,
];

/** Enough to tell a move of home from a change of tool when the text has no capitals, and a city from its country. */
export const PLACES = {
  city: `london paris berlin madrid rome lisbon porto dublin amsterdam rotterdam utrecht brussels ghent vienna prague
    warsaw krakow budapest zurich geneva munich hamburg cologne milan barcelona valencia lyon copenhagen oslo
    stockholm helsinki athens istanbul manchester leeds bristol glasgow edinburgh liverpool birmingham cardiff york
    cork galway new_york=nyc=new_york_city boston chicago seattle portland denver austin dallas houston miami atlanta
    phoenix san_francisco=sf los_angeles=la san_diego philadelphia detroit minneapolis nashville toronto vancouver
    montreal ottawa calgary sydney melbourne brisbane perth adelaide auckland wellington tokyo=东京 osaka=大阪 seoul
    singapore=新加坡 bangkok mumbai delhi bangalore dubai nairobi lagos cairo cape_town beijing=北京 shanghai=上海
    shenzhen=深圳 guangzhou=广州 hangzhou=杭州 suzhou=苏州 chengdu=成都 nanjing=南京 wuhan=武汉 hong_kong=香港
    taipei=台北 合肥 兰州 西安 重庆 天津 长沙 郑州 济南 青岛 厦门 福州 泉州 宁波 无锡 大连 沈阳 哈尔滨 长春 昆明 贵阳
    南宁 南昌 太原 珠海 佛山 东莞 台中 台南 高雄 新竹`,
  country: `uk=britain england scotland wales ireland france germany spain portugal italy netherlands belgium
    switzerland austria poland sweden norway denmark finland greece usa=america=united_states canada=加拿大 mexico
    brazil australia=澳洲 new_zealand japan=日本 korea china=中国 india thailand vietnam california texas 美国 英国
    德国 法国 浙江 江苏 广东 四川 山东 福建 安徽 湖南 湖北 河南 河北 云南 台湾`,
  street: `street=st road=rd lane avenue=ave boulevard 路 街 巷 小区 胡同 大道 公寓`,
};
