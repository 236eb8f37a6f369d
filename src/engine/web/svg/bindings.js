import { expose, exposeScript, extend } from "#bindings";

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

const elements = words(`Geometry TextContent TextPositioning Gradient G Defs Symbol Use Switch Image ForeignObject A Path
  Rect Circle Ellipse Line Polyline Polygon Text TSpan TextPath LinearGradient RadialGradient Desc
  Metadata Title Style Marker Stop Pattern View ClipPath Mask Filter`);
for (const name of elements) expose(`SVG${name}Element`, { header: "svg_elements.h", only: [] });
expose("SVGAnimatedString", { header: "svg_elements.h" });
const strings = { className: "animated_class", href: "animated_href", target: "animated_target", relList: "link_relations" };
for (const [name, members] of Object.entries({ SVGElement: "className", SVGURIReference: "href", SVGAElement: "target relList" }))
  extend(name, { header: "svg_elements.h", members: words(members), names: strings });

const header = "svg_geometry.h";
const values = "SVGLength SVGTransform SVGTransformList SVGAnimatedLength SVGAnimatedRect SVGAnimatedTransformList";
exposeScript("svg.js", words(`${values} SVGMatrix`), { header, natives: "svg_natives" });

const area = "x y width height";
for (const [name, attributes] of Object.entries({
  SVGGraphicsElement: "transform",
  SVGFitToViewBox: "viewBox",
  SVGSVGElement: area,
  SVGUseElement: area,
  SVGImageElement: area,
  SVGForeignObjectElement: area,
  SVGRectElement: `${area} rx ry`,
  SVGCircleElement: "cx cy r",
  SVGEllipseElement: "cx cy rx ry",
  SVGLineElement: "x1 y1 x2 y2",
})) {
  const members = words(attributes);
  extend(name, { header, members, names: Object.fromEntries(members.map((member) => [member, `view_of_${member}`])) });
}

const headers = ["engine/web/geometry/dom_point.h", "engine/web/geometry/dom_rect.h"];
const names = { getBBox: "bounding_box", getCTM: "viewport_matrix", getScreenCTM: "screen_matrix", getElementById: "descendant_by_id" };
for (const [name, members] of Object.entries({
  SVGGraphicsElement: "getBBox getCTM getScreenCTM",
  SVGGeometryElement: "getTotalLength getPointAtLength",
  SVGTextContentElement: "getNumberOfChars getComputedTextLength getSubStringLength",
  SVGSVGElement: `getElementById createSVGPoint createSVGRect createSVGMatrix createSVGLength createSVGTransform
    createSVGTransformFromMatrix`,
}))
  extend(name, { header, headers, members: words(members), names });
