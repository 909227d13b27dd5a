package lti

import (
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/outbound"
)

const (
	toolName        = "Chalknet"
	canvasExtension = "https://canvas.instructure.com/lti/"
	// canvasPrivacy gets the instructor's name for their home page, and no address. Canvas has no level for instructors alone.
	canvasPrivacy = "name_only"
)

// Endpoints are the addresses that an LMS's administrator needs.
type Endpoints struct {
	Login  string `json:"loginUrl"`
	Launch string `json:"launchUrl"`
	JWKS   string `json:"jwksUrl"`
}

// EndpointsAt returns the endpoints of a tool at an address, which has no trailing slash.
func EndpointsAt(address string) Endpoints {
	return Endpoints{address + "/lti/login", address + "/lti/launch", address + "/lti/jwks"}
}

type object = map[string]any

func domainOf(address string) string {
	_, domain, _ := strings.Cut(outbound.Origin(address), "://")
	return domain
}

// canvasPlacements are where Canvas offers the tool: in a course's menu, and when adding to a module or an assignment.
var canvasPlacements = []struct{ name, messageType string }{
	{"course_navigation", ResourceLinkRequest}, {"link_selection", DeepLinkingRequest}, {"assignment_selection", DeepLinkingRequest},
}

// CanvasConfiguration returns the JSON that Canvas takes for an LTI key.
func CanvasConfiguration(address string) map[string]any {
	at := EndpointsAt(address)
	var placements []object
	for _, each := range canvasPlacements {
		placement := object{"placement": each.name, "message_type": each.messageType, "target_link_uri": at.Launch, "text": toolName}
		if each.messageType == ResourceLinkRequest {
			placement["default"] = "disabled" // or it would be in the menu of every course in the university
		} else {
			placement["selection_width"], placement["selection_height"] = 800, 600
		}
		placements = append(placements, placement)
	}
	return object{
		"title": toolName, "description": i18n.New("lti.toolDescription").English,
		"oidc_initiation_url": at.Login, "target_link_uri": at.Launch, "public_jwk_url": at.JWKS,
		"scopes": []string{ScopeLineItem, ScopeScore},
		"extensions": []object{{
			"platform": "canvas.instructure.com", "domain": domainOf(address), "privacy_level": canvasPrivacy,
			"settings": object{"text": toolName, "placements": placements},
		}},
	}
}

// clientMetadata is what the tool says of itself in dynamic registration.
func clientMetadata(address string, isCanvas bool) object {
	at := EndpointsAt(address)
	tool := object{
		"domain": domainOf(address), "target_link_uri": at.Launch, "description": i18n.New("lti.toolDescription").English,
		"claims":   []string{"iss", "sub", "name"},
		"messages": []object{{"type": DeepLinkingRequest, "target_link_uri": at.Launch, "label": toolName}},
	}
	if isCanvas {
		var messages []object
		for _, each := range canvasPlacements {
			message := object{"type": each.messageType, "target_link_uri": at.Launch, "label": toolName, "placements": []string{each.name}}
			if each.messageType == ResourceLinkRequest {
				message[canvasExtension+"course_navigation/default_enabled"] = false
			}
			messages = append(messages, message)
		}
		tool["messages"], tool[canvasExtension+"privacy_level"] = messages, canvasPrivacy
	}
	return object{
		"application_type": "web", "client_name": toolName, "token_endpoint_auth_method": "private_key_jwt",
		"grant_types": []string{"client_credentials", "implicit"}, "response_types": []string{"id_token"},
		"initiate_login_uri": at.Login, "redirect_uris": []string{at.Launch}, "jwks_uri": at.JWKS,
		"scope": ScopeLineItem + " " + ScopeScore,
		"https://purl.imsglobal.org/spec/lti-tool-configuration": tool,
	}
}
