export interface Kind {
  /**
   * `opposed`: even liking one rules out the others. `one`: people use one at a time.
   * `several`: they rule each other out only for one purpose, or when the sentence tells of a change.
   */
  choice: 'opposed' | 'one' | 'several';
  /** What the kind itself is called. */
  names?: string;
  members: string;
}

const opposed = (members: string, names?: string): Kind => ({ choice: 'opposed', members, names });
const one = (members: string, names?: string): Kind => ({ choice: 'one', members, names });
const several = (members: string, names?: string): Kind => ({ choice: 'several', members, names });

/** Things that stand in for each other. A member marked `*` is also an everyday word, and counts only where it reads as a name. */
export const TOOLS: Record<string, Kind> = {
  editor: one(
    `vim neovim=nvim emacs vscode=visual_studio_code visual_studio sublime_text=sublime helix zed cursor* windsurf
      atom* nano intellij=intellij_idea=idea* pycharm webstorm goland clion rider* eclipse* xcode jetbrains`,
    `editor text_editor code_editor ide 编辑器`,
  ),
  shell: one(`bash zsh fish* nushell powershell`, `shell`),
  terminal: one(`iterm=iterm2 alacritty kitty* wezterm ghostty warp*`, `terminal 终端`),
  system: one(
    `macos=mac=osx windows linux ubuntu debian fedora arch=arch_linux nixos centos manjaro mint* alpine*`,
    `os operating_system distro 操作系统`,
  ),
  browser: one(`chrome firefox safari* edge* brave* arc* vivaldi`, `browser 浏览器`),
  nodePackages: one(`npm yarn pnpm bun*`, `package_manager packages 包管理 包管理器 包管理工具`),
  pythonPackages: one(`pip poetry* uv pipenv conda pdm`),
  javaBuild: one(`maven gradle bazel`),
  bundler: one(`webpack vite rollup esbuild parcel* rspack turbopack`, `bundler bundling 构建 打包 打包工具`),
  nodeTests: one(`jest vitest mocha* jasmine*`, `test_runner test_framework 测试框架`),
  pythonTests: one(`pytest unittest`),
  browserTests: one(`cypress playwright selenium puppeteer`),
  nodeLinter: one(`eslint biome oxlint tslint`, `linter`),
  pythonLinter: one(`ruff flake8 pylint`),
  formatter: several(`prettier black* yapf dprint`, `formatter 格式化`),
  ci: one(`jenkins github_actions gitlab_ci circleci travis=travis_ci buildkite teamcity drone*`, `ci 流水线 持续集成`),
  deployer: one(`argo=argocd spinnaker flux*`),
  forge: one(`github gitlab bitbucket gitee gitea`),
  tracker: one(`jira linear* asana trello clickup youtrack shortcut* tapd 禅道`, `tracker issue_tracker ticket 工单`),
  chat: several(
    `slack teams* discord mattermost telegram whatsapp signal* email=邮件 sms=短信 feishu=飞书=lark dingtalk=钉钉
      企业微信=企微 wechat=微信`,
  ),
  calls: one(`zoom google_meet webex 腾讯会议`),
  notes: one(
    `notion obsidian evernote=印象笔记 onenote logseq confluence google_docs apple_notes 语雀 飞书文档 石墨 腾讯文档
      有道云笔记`,
    `notes wiki 笔记 记笔记`,
  ),
  design: one(`figma sketch* penpot`),
  database: several(
    `postgres=postgresql=pg mysql mariadb sqlite mongodb=mongo dynamodb cassandra oracle sql_server cockroachdb tidb`,
    `database db 数据库`,
  ),
  cache: several(`redis memcached valkey`),
  queue: several(`kafka rabbitmq rocketmq pulsar sqs nats activemq`, `message_queue broker mq 消息队列`),
  orm: one(`prisma drizzle* typeorm sequelize knex`, `orm`),
  cloud: several(
    `aws gcp=google_cloud azure hetzner digitalocean heroku vercel netlify fly.io render* railway* cloudflare 阿里云
      腾讯云 华为云`,
    `cloud hosting`,
  ),
  monitoring: several(`datadog grafana new_relic splunk honeycomb*`),
  infrastructure: one(`terraform pulumi cloudformation opentofu`),
  code: several(
    `python javascript=js typescript=ts java kotlin swift* go*=golang rust ruby php c# c++ scala elixir haskell dart*`,
  ),
  frontend: several(`react vue=vue.js svelte angular solid* astro next.js=nextjs nuxt`),
  backend: several(`django flask* fastapi rails express* fastify nestjs spring_boot laravel gin*`),
  protocol: several(`rest* graphql grpc`),
  format: several(`json yaml toml xml csv pdf markdown excel`),
  casing: several(`camelcase=驼峰 snake_case=snakecase=下划线 kebab-case pascalcase`),
  indentation: opposed(`tabs=tab=制表符 spaces=空格`, `indent indentation 缩进`),
  quotes: opposed(`single_quotes=单引号 double_quotes=双引号`),
  merging: opposed(`squash*=squash_merge rebase merge_commit`),
};

/** The members that take an article in their everyday sense. */
export const COUNT_NOUN = /^(?:atom|bun|cursor|drone|flask|kitty|parcel|pixel|rider|shortcut|sketch)$/;

export const EVERYDAY: Record<string, Kind> = {
  length: opposed(`short=brief=concise=terse=succinct=shorter=to_the_point=简短=简洁=简练=精简=短=简单=言简意赅
    detailed=long=longer=thorough=verbose=in_depth=in_detail=detail=elaborate=详细=详尽=长=展开`),
  tone: opposed(
    `formal=formally=professional=严肃=正式(一点|点|一些) casual=casually=informal=relaxed=随意=轻松=口语化`,
    `tone 语气`,
  ),
  theme: opposed(`dark=深色=暗色=暗黑=夜间 light=浅色=亮色=日间`, `theme mode 主题 模式`),
  seat: opposed(`aisle=过道=靠过道=靠走道=走道 window=靠窗=窗边`, `seat 座位 位置 位子`),
  degrees: opposed(`celsius=centigrade=摄氏=摄氏度 fahrenheit=华氏=华氏度`, `temperature 温度`),
  units: opposed(`metric=公制 imperial=英制 kilometres=kilometers=公里 miles=英里`, `units 单位`),
  tongue: several(
    `english=英文=英语 chinese=mandarin=中文=汉语=普通话 cantonese=粤语=广东话 spanish=西班牙语 french=法语
      german=德语 japanese=日语=日文 korean=韩语 portuguese italian dutch russian arabic hindi`,
    `language 语言`,
  ),
  diet: one(
    `vegetarian=veggie=吃素=素食 vegan=纯素 pescatarian omnivore=eat_meat=eating_meat=吃肉=吃荤 keto=生酮 paleo`,
    `diet 饮食`,
  ),
  marital: one(`single*=单身 married=已婚=结婚 divorced=离婚 engaged=订婚 widowed`),
  phone: one(
    `iphone=苹果手机 pixel* samsung=galaxy*=三星 oneplus huawei=华为 xiaomi=小米* oppo vivo 荣耀`,
    `phone 手机`,
  ),
  laptop: several(`macbook=macbook_pro=macbook_air thinkpad xps chromebook`),
  car: one(
    `toyota=丰田 honda=本田 ford=福特 tesla=特斯拉 bmw=宝马 audi=奥迪 volkswagen=vw=大众 subaru mazda=马自达
      nissan=日产 kia hyundai volvo=沃尔沃 mercedes=奔驰 skoda prius corolla civic* byd=比亚迪 蔚来 小鹏 理想* 吉利
      极氪 问界`,
    `car drive 开的是 车 汽车 车子`,
  ),
  music: one(
    `spotify tidal apple_music youtube_music deezer pandora 网易云=网易云音乐 qq音乐 酷狗 酷我 汽水音乐`,
    `music song 音乐 歌 听歌 放歌`,
  ),
  maps: one(`google_maps apple_maps waze 高德=高德地图 百度地图 腾讯地图`, `navigation directions 导航`),
  delivery: several(`deliveroo doordash uber_eats 美团外卖 饿了么`),
  payment: several(`visa mastercard amex paypal apple_pay 支付宝 微信支付 云闪付`),
  bank: several(
    `monzo starling revolut barclays hsbc chase* wells_fargo santander 招行=招商银行 工行=工商银行 建行=建设银行
      农行=农业银行 中行=中国银行`,
    `bank 银行`,
  ),
  carrier: one(`verizon at&t t-mobile vodafone 中国移动=移动* 联通 电信`, `carrier 运营商`),
  transport: several(
    `bus=公交=公交车 train*=the_train=by_train=火车 subway=metro=tube=地铁 tram
      bike=biking=cycle=cycling=bicycle=骑车=自行车=骑自行车 walk=步行=走路 driving=drive_to=by_car=开车
      taxi=打车=叫车 高铁 电动车=电瓶车`,
    `commute 通勤`,
  ),
  coffee: several(
    `latte=拿铁 americano=美式 cappuccino=卡布奇诺 espresso flat_white cortado cold_brew=冷萃 摩卡`,
    `coffee 咖啡`,
  ),
  milk: several(`oat=燕麦奶 soy=豆奶 almond skim=skimmed whole_milk`),
  colour: several(
    `red=红色 blue=蓝色 green=绿色 yellow=黄色 purple=紫色 pink=粉色 grey=gray=灰色 white=白色 teal navy 黑色 橙色`,
    `colour color 颜色`,
  ),
  currency: several(`euro=eur=欧元 dollar=usd=美元 gbp=sterling=英镑 rmb=cny=yuan=人民币 yen=日元`, `currency 币种`),
  zone: one(`utc gmt cet est=eastern pst=pacific cst 北京时间=东八区`, `timezone 时区`),
};

const DAY_NAMES = [
  'monday=mon',
  'tuesday=tue=tues',
  'wednesday=wed',
  'thursday=thu=thurs',
  'friday=fri',
  'saturday',
  'sunday=周天=星期天=礼拜天',
];

export const SCHEDULE: Record<string, Kind> = {
  weekday: several(DAY_NAMES.map((names, day) => `${names}=(周|星期|礼拜)${'一二三四五六日'.charAt(day)}`).join(' ')),
  daypart: several(
    `morning=早上=上午=早晨=一早=清晨=凌晨=每早 afternoon=下午=午后 evening=night=晚上=傍晚=夜里=睡前=每晚
      中午=lunchtime`,
  ),
  period: several(
    `biweekly=fortnightly=every_other_week=every_two_weeks=双周=每两周=隔周 weekly monthly quarterly=每季度`,
  ),
};

export const KINDS: Record<string, Kind> = { ...TOOLS, ...EVERYDAY, ...SCHEDULE };
