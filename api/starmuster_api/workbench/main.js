import { focusSoon, h, mount, redraw } from "./lib/dom.js";
import { referenceProblem, retryReference, rulesets } from "./lib/reference.js";
import { currentView, followAddress, views } from "./lib/route.js";
import { button } from "./parts/fields.js";
import { notices } from "./parts/notices.js";
import { problemBox } from "./parts/problem.js";
import { themeButton } from "./parts/theme.js";
import { wire } from "./parts/wire.js";
import { buildView } from "./views/build/view.js";
import { careersView } from "./views/careers/view.js";
import { checkView } from "./views/check.js";
import { generateView } from "./views/generate/view.js";
import { lifepathView } from "./views/lifepath/view.js";

views
  .set("generate", generateView)
  .set("check", checkView)
  .set("build", buildView)
  .set("lifepath", lifepathView)
  .set("careers", careersView);

function masthead() {
  const tab = ([id, view]) =>
    h("a", { href: `#${id}`, "aria-current": id === currentView() ? "page" : null }, view.title);
  return h("header.masthead",
    button("Skip to content", () => focusSoon("title"), { class: "skip" }),
    h("p.brand", h("img", { src: "workbench/icon.svg", alt: "" }), h("span", "Star", h("b", "muster"))),
    h("nav", { "aria-label": "Views" }, [...views].map(tab)),
    h("div.utilities", h("a", { href: "docs", target: "_blank" }, "API docs"), themeButton()),
  );
}

function page() {
  const view = views.get(currentView());
  const problem = referenceProblem();
  return [
    masthead(),
    h("main", { key: currentView(), class: `${currentView()}-view`, tabindex: -1 },
      h("div.intro", h("h1", { id: "title", tabindex: -1 }, view.heading), h("p", view.lead)),
      problem && problemBox(problem, button("Try again", retryReference)),
      view.draw(),
    ),
    h("footer.credits", rulesets().map((each) => h("p", h("b", each.title), " ", each.credits))),
    notices(),
    wire(),
  ];
}

addEventListener("hashchange", () => {
  followAddress();
  redraw();
});
followAddress();
mount(document.getElementById("app"), page);
