/** Content words with a part to play. Words joined by `=` mean the same. */
export const TOPICS = {
  /** Whose attribute it is. There can be more than one of most. */
  relative: `mother=mom=mum=妈=妈妈=母亲=老妈 father=dad=爸=爸爸=父亲=老爸 parents=folks=父母=爸妈
    wife=老婆=妻子=太太=媳妇 husband=老公=丈夫=先生 partner=对象=爱人 girlfriend=女朋友=女友 boyfriend=男朋友=男友
    son=儿子 daughter=女儿=闺女 kid=child=children=孩子=娃=小孩 baby=宝宝 brother sister 哥=哥哥 姐=姐姐 弟=弟弟
    妹=妹妹 grandma=grandmother=奶奶 grandpa=grandfather=爷爷 外婆=姥姥 外公=姥爷 aunt uncle cousin niece nephew
    mother-in-law=婆婆=岳母 father-in-law=公公=岳父 舅舅 叔叔 姑姑 表(哥|姐|弟|妹) friend=朋友=闺蜜
    colleague=coworker=teammate=同事 neighbour=neighbor=邻居 roommate=flatmate=室友 ex 同学`,
  pet: `cat=kitten=猫=猫咪 dog=puppy=狗=狗狗 rabbit=兔子 hamster=仓鼠 parrot=鹦鹉`,

  /** Narrows a claim to one setting, so that it says nothing of the others. */
  setting: `production=prod=生产=线上=生产环境=正式环境 staging=预发=预发布=预发环境
    development=dev_environment=开发环境 local=locally=本地 test_environment=测试环境 sandbox
    work=office=公司=办公室=工作=上班 home=personal=side_project=家里=个人=私人=在家 weekday=workday=工作日
    weekend=周末 summer=夏天 winter=冬天 holiday=vacation=假期 ios android=安卓 frontend=前端 backend=后端
    mobile=移动端 desktop=台式机 breakfast=早饭=早餐 lunch=午饭=午餐 dinner=晚饭=晚餐 backup=fallback=secondary=备用
    volunteer=志愿者 part_time=freelance=兼职=副业 legacy=老项目 hometown=老家`,

  /** Has one value at a time, and a number next to it is that value. */
  measure: `port=端口=端口号 timeout=time_out=超时=超时时间 limit=cap=max=maximum=上限=最大=最多=限制
    minimum=min=at_least=下限=最少=至少=最小=最低 version=版本=版本号 size=大小=尺码=码 length=width=长度=宽度
    retry=重试=重试次数 interval=间隔 ttl=expiry=expire=过期=有效期 threshold=gate=bar=阈值=门槛
    retention=retain=kept_for=保留 replica=副本=副本数 coverage=覆盖率 budget=预算 rent=房租=租金 salary=工资=月薪
    price=cost=价格 age=years_old=岁=年龄 weight=weigh=体重 height=身高 dose=dosage=剂量 goal=target=目标 floor=楼=层
    room=房间 grade=年级 extension=分机 desk=工位 rate=frequency=cadence=cycle_length=频率=周期 deadline=due=截止
    quota=配额 concurrency=并发=并发数 number=号码=编号`,
  /** Measures that many things have, so that sharing one does not make two sentences about one thing. */
  dial: `size port timeout limit minimum version length retry interval ttl threshold replica price rate deadline
    quota concurrency number room goal dose`,
  /** Has one value at a time. */
  single: `favourite=favorite=fave=最喜欢=最爱 default=默认 primary codename=代号 branch=分支 region=区域
    url=address=domain=hostname=地址=域名 path=directory=folder=dir=目录=路径 prefix=前缀 pronouns major=专业
    wifi=wi-fi usual=老规矩 level=级别=等级 plan=tier=套餐 spelling strategy=policy=策略 method=方式
    provider=vendor=supplier=供应商 font=字体 voice=音色 status=状态 license=licence=许可证 airport=机场 team=组=部门
    parking_spot=parking_space=车位`,
  /** Held by one person at a time. */
  role: `owner=maintainer=负责人 lead=leader=tech_lead=组长
    manager=boss=supervisor=line_manager=report_to=领导=老板=上司=直属领导=汇报=汇报给=经理
    contact=point_of_contact=对接人=联系人 reviewer=approver=审批人 on-call=值班 landlord=房东 doctor=gp=医生
    dentist=牙医 therapist accountant trainer=coach=教练 teacher=老师 mentor=advisor=导师 hairdresser=barber=理发师
    vet pm cto ceo captain chair admin organiser=organizer champion head scrum_master 主持人 管理员 班长`,
  /** Comes round again, so a weekday next to it is a schedule. */
  routine: `standup=daily_sync=daily_scrum=scrum=morning_sync=站会=晨会=早会
    weekly_meeting=team_meeting=weekly_sync=team_sync=周会=例会=组会 planning=sprint_planning=计划会
    all-hands=town_hall=全员会 demo=演示 retro=retrospective=复盘会=回顾会 one-on-one=1:1=1-on-1=一对一
    book_club=reading_group=读书会 lesson=class=practice=training=训练=rehearsal=课=课程=上课 weekly_report=周报
    payday=发薪日=发工资 bin=bin_day=bin_collection=trash=rubbish=garbage=垃圾 birthday=bday=生日 anniversary=纪念日`,
  /** One can have any number of these. */
  many: `allergic=allergy=过敏 speak=fluent=会说=会讲 know=会=懂 learn=study=学=学习=在学=在学习 play=玩=弹=踢
    collect=收集=收藏 support=支持=兼容 depend=依赖 include=contain=包括=包含 visit=去过 read=读=看 watch=追 hobby
    interested=感兴趣 grow=种 teach=教 member=会员 require=要求 attend=参加 follow=关注`,
  health: `allergic intolerant=intolerance=不耐受 anaphylaxis epipen diabetic=diabetes=糖尿病 celiac=coeliac
    asthma=asthmatic=哮喘 epilepsy=癫痫 pregnant=怀孕 hypertension=blood_pressure=高血压 gout=痛风 migraine=偏头痛
    medication=meds=pill=药=吃药=服用 insulin=胰岛素 warfarin=华法林 metformin=二甲双胍 levothyroxine=优甲乐
    pacemaker wheelchair=轮椅 blind colorblind=colourblind=色盲=色弱 deaf=hard_of_hearing=耳背 dyslexic=dyslexia adhd
    sober gluten=麸质 lactose=乳糖 heart_condition=心脏病 kidney=肾病 cancer=癌症 depression=抑郁症 arthritis=关节炎
    忌口`,
  /** What an assistant gives. */
  reply: `reply=answer=response=respond=explanation=explain=talk=回答=回复=答案=答复=解释=说话=讲=说=聊天=交流=沟通
    emoji=表情 bullet=bullet_point jargon preamble`,
  /** Too common to show that two sentences are about one thing. */
  broad: `service=svc=服务 project=项目 schedule=slot=timetable=安排 squad=队 job=task=任务
    repo=monorepo=repository=codebase=仓库=代码库 app=application=应用 system=系统 server=服务器 module=模块
    code=代码 tool=工具 appointment=appt=预约 session meeting=sync=会议=开会=的会 lesson request=请求 day=天=日
    week=周=星期 month=月 year=年 number subscription=membership=account=订阅 活动 环境 club=group 功能 style=风格`,
  /** Says when something changed, not what. */
  when: `today yesterday tomorrow recently ago earlier
    (last|this|next)_(week|month|year|night|weekend|spring|autumn|quarter|sprint) old 今天 昨天 明天 前天 今年 去年
    明年 前(几|两)天 前阵子 (上|这|本|下)(|个)(月|周|星期|礼拜) 年初 年底 月初 之前的 旧 旧的 老的`,
  order: `before=之前 after=之后 until under above below less_than more_than first last next`,
  /** Listed only for their synonyms, or to stay in one piece. */
  plain: `deploy=deployment=部署 release=ship=launch=发布=发版=上线 test=testing=测试=单测 doc=documentation=文档
    comment=注释 formatting=格式化 log=logging=日志 pr=pull_request=mr review=code_review=crit=评审
    gym=workout=work_out=健身=健身房 secret=credential=密钥=凭据 login=log_in=logged_out=sign_in=登录=登录态 英文名
    wake=叫我=wake_me=wake_up=get_up=alarm=起床=起来=闹钟 commit=commit_message=提交信息=提交说明
    takeaway=takeout=外卖 sleep=bedtime=go_to_bed=bed=睡觉=睡 smoke=cigarette=烟=抽烟=吸烟 alcohol=booze=drinking=酒
    coffee=咖啡 tea=茶 sugar=糖 meat=肉 spicy=辣 buy=bought=买 pickup=pick_up=接 running=go_running=jog=jogging=跑步
    rate_limit=限流 sprint=iteration=迭代 swim=swimming=游泳 flight=fly=航班=飞=飞机=机票 trip=travel=出差=旅行=旅游
    checkup=physical=体检 interview=面试 grocery=groceries=supermarket=买菜=超市 flat=apartment=house=房子 不错
    不锈钢 不同 别人 别墅 用户 用例 无线 改进 开发 开源 上游 发票 加班 加密 管理 会员 对账 对象存储 在线 中间件 爱人
    转账 调试 调度 调用 变量 切片 住宿 住院 bus_stop`,
};

/** A word is an `item` by its place in a list, as in "pollen and peanuts". */
export type Topic = keyof typeof TOPICS | 'item';
