// Starts Swagger UI on the document, fitted to this visitor and to a browser.
/* global SwaggerUIBundle */

const STORED = "paper-referee-example-account";
const random = (bytes) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** With the document's own name and password, only the first visitor could register, and all could sign in as them. */
function ownExamples() {
  const fresh = { captain: `captain-${random(4)}`, "a long secret": random(12), "a longer secret": random(12) };
  try {
    localStorage.setItem(STORED, localStorage.getItem(STORED) ?? JSON.stringify(fresh));
    return new Map(Object.entries(JSON.parse(localStorage.getItem(STORED))));
  } catch {
    return new Map(Object.entries(fresh));
  }
}

const examples = ownExamples();
/** Downloads are also offered as plain bytes, for client generators. Here that would hide a picture behind a link. */
const fit = (name, value) => (name === "application/octet-stream" ? undefined : (examples.get(value) ?? value));

/** Swagger UI shows a PNG as a picture, but an SVG as its text. */
const svgAsPicture = () => ({
  wrapComponents: {
    responseBody: (Body, { React }) => (props) => {
      if (!props.contentType?.includes("svg") || typeof props.content !== "string") {
        return React.createElement(Body, props);
      }
      const src = `data:image/svg+xml,${encodeURIComponent(props.content)}`;
      return React.createElement("img", { src, alt: "The game", style: { maxWidth: "100%" } });
    },
  },
});

const response = await fetch("/openapi.json");
SwaggerUIBundle({
  spec: JSON.parse(await response.text(), fit),
  dom_id: "#swagger-ui",
  plugins: [svgAsPicture],
  deepLinking: true,
  validatorUrl: null,
  persistAuthorization: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
});
